#pragma once

#include <string>
#include <vector>

#include "commands/question.h"
#include "conflicts/conflict_finder.h"
#include "conflicts/inventory.h"
#include "conflicts/targets.h"
#include "policy/findings.h"

namespace optype_collector::internal {

/// The steps that the commands share. Each adds what it noticed to the findings.
class Scan {
 public:
  Scan(const WorkspaceState& workspace, const Question& question);

  /// The SoCs to report on, with the files that they need of `installs` read on several threads.
  /// `requested` may be empty, which means all.
  std::vector<SocScan> select_socs(const std::vector<std::string>& requested, SocRule rule,
                                   const std::vector<const Install*>& installs);

  /// Adds the package's gaps, and its row if it has something for the SoC.
  void add_package(SocScan& soc, const Package& package);
  /// Adds each custom package, and what the candidates would overwrite.
  void add_custom_packages(SocScan& soc);

  /// After the last SoC: what the custom packages have that no SoC's report showed.
  void check_coverage();
  /// The Python tool that this one replaces prints notes on where it found no custom package. This
  /// adds
  /// the same ones, unless there are candidates.
  void add_documented_notes(const std::vector<SocScan>& socs);
  /// Reports an unreadable `config.ini`. It declares nothing, so most commands pass
  /// `Unread::side_file`,
  /// which only warns. `--which` answers by the load order in it, so there it must be a gap.
  void add_unread_config(Unread what);

  /// Whether some custom package, built or source, is for one of the SoCs.
  [[nodiscard]] bool has_custom_source(const std::vector<SocScan>& socs) const;

  [[nodiscard]] Diagnostics& diagnostics() { return findings_.report.diagnostics; }
  [[nodiscard]] Findings& findings() { return findings_; }

  /// Each requested SoC gets its sections, even after an error that stopped the scan.
  Findings finish(std::vector<SocScan> socs = {});

 private:
  /// Makes the gap an error if it hides something that CANN may load, and the command must read all
  /// of that.
  void weigh(Diagnostic& gap) const;
  [[nodiscard]] bool is_for_soc(const Package& package, const SocScan& soc) const;

  const WorkspaceState& workspace_;
  const Question& question_;
  Findings findings_;
};

}  // namespace optype_collector::internal

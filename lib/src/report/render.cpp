#include <sstream>

#include "optype_collector/optype_collector.h"
#include "report/brief.h"
#include "report/github.h"
#include "report/json.h"
#include "report/junit.h"
#include "report/markdown.h"
#include "report/sarif.h"
#include "report/text.h"

namespace optype_collector {

void render_to(std::ostream& out, const Report& report, Format format) {
  switch (format) {
    case Format::text:
      return internal::write_text_report(out, report);
    case Format::json:
      return internal::write_json_report(out, report);
    case Format::junit:
      return internal::write_junit_report(out, report);
    case Format::markdown:
      return internal::write_markdown_report(out, report);
    case Format::brief:
      out << internal::brief_report(report, internal::Colour::off);
      break;
    case Format::sarif:
      return internal::write_sarif_report(out, report);
    case Format::github:
      out << internal::github_report(report);
      break;
  }
}

std::string render(const Report& report, Format format) {
  std::ostringstream out;
  out.exceptions(std::ios::badbit);  // or running out of memory would cut the report short
  render_to(out, report, format);
  return out.str();
}

std::string render_in_colour(const Report& report, Format format) {
  return format == Format::brief ? internal::brief_report(report, internal::Colour::on)
                                 : render(report, format);
}

}  // namespace optype_collector

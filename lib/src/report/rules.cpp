#include "report/rules.h"

#include <iterator>

#include "model/codes.h"
#include "report/entries.h"

namespace optype_collector::internal {
namespace {

struct RuleRow {
  Code code;
  const char* summary;
  const char* help;
};

// clang-format off
constexpr RuleRow kRules[] = {
  {code::kUnreadable, "A file or folder could not be read.",
   "Run as a user who has access, or change the permissions."},
  {code::kDanglingLink, "A link leads nowhere, or out of its archive.",
   "Restore what it points to, or remove it."},
  {code::kNotRegularFile, "Something that is no file has a declaring file's name.",
   "Remove or rename it."},
  {code::kNotFolder, "A file stands where a folder should be.",
   "Restore the folder, or install the package again."},
  {code::kJsonParse, "A file is not valid JSON.",
   "Mend the line that the message names. CANN rejects the file too."},
  {code::kBadFormat, "A file is not what its name says.",
   "Restore the file, or leave it out with --exclude."},
  {code::kLimit, "An input is past a size limit.",
   "Check its parts one by one, or leave it out with --exclude."},
  {code::kWrongCase, "A list ends in .JSON, which CANN does not read.",
   "Rename it to end in .json."},
  {code::kNoConfigFiles, "A SoC folder has no operator list.",
   "Build the package again, or remove the folder."},
  {code::kNoOptypes, "An operator list gives no names.",
   "Build the package again, or remove the list."},
  {code::kEntryMissing, "An entry of ASCEND_CUSTOM_OPP_PATH does not exist.",
   "Correct or remove the entry."},
  {code::kEntryNotFolder, "An entry of ASCEND_CUSTOM_OPP_PATH is a file.",
   "Name the package's folder instead."},
  {code::kEntryEmpty, "An entry of ASCEND_CUSTOM_OPP_PATH holds no package.",
   "Name a folder that holds op_impl, or remove the entry."},
  {code::kBuiltinPartial, "A part of CANN's operator list is missing.",
   "Install CANN's operators for this SoC, or name another --cann."},
  {code::kBuiltinApisMissing, "CANN has no aclnn headers to compare with.",
   "Install CANN's operators, or name another --cann."},
  {code::kBuiltinPrototypesMissing, "CANN has no prototypes to compare with.",
   "Install CANN's operators, or name another --cann."},
  {code::kLibraryUnreadable, "A package's library could not be read.",
   "Build or install the package again."},
  {code::kPackageWithoutNames, "A package gives no operator name.",
   "Check its source, or a build that has its lists or headers."},
  {code::kWrappedOpAdd, "Operators are defined through a macro.",
   "Write each OP_ADD out, or check the built package."},
  {code::kSubmoduleMissing, "A submodule is not checked out.",
   "Run git submodule update --init, or leave it out with --exclude."},
  {code::kUsage, "The options cannot be run.",
   "See optype_collector --help."},
  {code::kNoEnvironment, "No CANN install is named.",
   "Source CANN's set_env.sh, or pass --cann."},
  {code::kBadInstall, "The CANN install cannot be used.",
   "Name the folder that holds opp."},
  {code::kOldLayout, "This CANN is too old to be read.",
   "Use a CANN that has opp/built-in, or a release of the catalog."},
  {code::kBadSnapshot, "The snapshot cannot be used.",
   "Write it again with --snapshot."},
  {code::kUnknownRelease, "The catalog has no such release.",
   "Name one of those that the message lists."},
  {code::kBadAllowFile, "The allow file cannot be used.",
   "Mend what the message names, or create the file with --write-allow."},
  {code::kBadProjectFile, "The project file cannot be used.",
   "Mend what the message names, or pass --config none."},
  {code::kImageAsPath, "A PATH is a saved container image.",
   "Run the static tool inside the image instead."},
  {code::kBadPython, "The Python environment cannot be used.",
   "Name a site-packages folder, or the prefix of an environment."},
  {code::kSocUnsupported, "CANN lacks the SoC.",
   "--list-socs shows those that it has."},
  {code::kBuiltinEmpty, "CANN has no AI Core operator, so anything would pass.",
   "Install CANN's operators, or name another --cann."},
  {code::kBadCandidate, "A PATH is missing, damaged or in no known form.",
   "Name a checkout, a package folder, an installer or an archive."},
  {code::kCandidateEmpty, "A PATH declares no operator.",
   "Name a folder with operator source, or a built package."},
  {code::kCandidateOtherSoc, "A PATH has nothing for the requested SoCs.",
   "Ask for a SoC that it is built for."},
  {code::kWriteFailed, "An output file could not be written.",
   "Name a writable file that is no input of the run."},
  {code::kInternal, "The run failed.",
   "Give it more memory. If that does not help, report a bug."},
  {code::kNothingChecked, "No custom package had anything to check.",
   "Name a package, or check the SoC and --scope."},
  {code::kOverwrite, "Installing the package would remove installed operators.",
   "Build under another vendor name, or accept the loss in the allow file."},
  {code::kAllowStale, "An allow entry accepts nothing.",
   "Remove the entry, or update the file with --write-allow."},
  {code::kHalfRenamed, "An operator's tiling is registered under another name.",
   "Register it under the operator's name, or accept it with --write-allow."},
  {code::kVendorNotListed, "Nothing loads a package in the vendors folder.",
   "Add it to load_priority in vendors/config.ini."},
  {code::kVendorMissing, "A vendor in config.ini has no folder.",
   "Install it, or take it out of load_priority."},
  {code::kConfigNotPortable, "CANN's loaders read config.ini differently.",
   "Put load_priority=a,b on line 1, without spaces, BOM or CR."},
  {code::kConfigUnreadable, "This user cannot read config.ini, so no vendor loads.",
   "Make the file readable."},
  {code::kMisplacedVendors, "A package is in a vendors folder outside opp.",
   "Install it again, or put it on ASCEND_CUSTOM_OPP_PATH."},
  {code::kEntryNotLoaded, "A path entry is above a package that nothing loads.",
   "Name the package's own folder in ASCEND_CUSTOM_OPP_PATH."},
  {code::kEntryRelative, "A path entry is relative, which the graph engine rejects.",
   "Make it absolute."},
  {code::kImplFolderMissing, "A package lacks the _impl folder of its name.",
   "Give the package its old name back, or build it under the new one."},
  {code::kKernelMissing, "An operator has no compiled kernel.",
   "Build the package again with that operator."},
  {code::kNoKernelsForSoc, "A loaded package is for other SoCs.",
   "Install a build for this SoC."},
  {code::kBuiltWithNewerCann, "A package was built with a newer CANN.",
   "Build it with this CANN, or upgrade."},
  {code::kHiddenJson, "A SoC folder has a hidden .json file.",
   "Delete it, since the aclnn loader reads it."},
  {code::kLeftoverFiles, "A package was installed over another of its vendor name.",
   "Install the two under different vendor names."},
  {code::kShadowsLibopapi, "A package ships a libopapi.so, as CANN does.",
   "Remove that file from the package."},
  {code::kApiLibraryMissing, "A package has aclnn headers but no API library.",
   "Build or install the package again."},
  {code::kTilingLibraryMissing, "A package has no tiling library.",
   "Build or install the package again."},
  {code::kWrongArchitecture, "A library is for another CPU.",
   "Install a build for this machine's CPU."},
  {code::kLibraryOwner, "torch_npu skips a library that another user owns.",
   "Give it to root, or to the user who runs it."},
  {code::kInterfaceClash, "Two loaded packages give one name different interfaces.",
   "Keep them in separate environments."},
  {code::kBuiltinOverridden, "A package overrides a built-in name with another interface.",
   "Rename its operator, or load it only where it is needed."},
  {code::kUnresolvedApi, "An API library needs a symbol that nothing defines.",
   "Build the package again with the missing operator."},
  {code::kApiWinnerDiffers, "torch_npu takes an API from another library than the winner's.",
   "Put the winner first on ASCEND_CUSTOM_OPP_PATH."},
  {code::kCallsOldName, "The source calls CANN's API, and never its own of a like name.",
   "Call the renamed API."},
  {code::kNotBuilt, "A build lacks operators of its source.",
   "Add them to the build's list, if they are meant to ship."},
  {code::kApiVersionUnknown, "The version of a generated API could not be read.",
   "Write the number out, or check the built package."},
  {code::kNameInUse, "A well-known public project has this name.",
   "Choose a name with your project's prefix."},
  {code::kCatalogNearest, "The catalog lacks this release, so a newer one stands in.",
   "For an exact check, pass an install or its snapshot with --cann."},
  {code::kInstallInPath, "A PATH holds a CANN install that was not checked against.",
   "Pass that install with --cann."},
  {code::kAllowMismatch, "An allow entry has a conflict's name, but does not accept it.",
   "Review the conflict, and update the entry with --write-allow."},
  {code::kAllowTodo, "An allow entry's reason is still the placeholder.",
   "Say why the conflict is acceptable."},
  {code::kConflictOutsideScope, "A conflict lies outside the AI Core scope.",
   "Pass --scope full to count it."},
  {code::kNameSimilar, "Two names differ only in letter case or underscores.",
   "Rename one, since CANN can derive one kernel file name from both."},
  {code::kNameTakenLater, "A later CANN release has this name.",
   "Rename it before users upgrade, or add an allow entry."},
  {code::kOtherSocShadows, "A package for other SoCs registers its tiling first.",
   "Rename the operator, or load the package only on its SoCs."},
  {code::kEarlierBuild, "An installed package is taken for a build of the source.",
   "If it is not, list your own vendors in optypes.json."},
  {code::kFoldersSkipped, "Folders such as tests were skipped.",
   "To check one, name it as a PATH."},
  {code::kCatalogDerived, "This release of the catalog is not exact.",
   "For an exact check, pass an install or its snapshot with --cann."},
  {code::kPackageOtherSoc, "A package has nothing for this SoC.",
   "Ask for a SoC that it is built for."},
  {code::kSocNotInCann, "A package is for a SoC that this CANN lacks.",
   "To check that SoC, name a newer --cann."},
  {code::kSocSkipped, "CANN's list for a SoC is empty or partial.",
   "To check that SoC, install its operators."},
  {code::kSocFirstGeneration, "Ascend910B is the first-generation chip.",
   "For Atlas A2, ask for ascend910b."},
  {code::kVendorNameShared, "Separate packages have one vendor name.",
   "Give each project its own vendor_name."},
  {code::kInstallersDiffer, "Two builds of one package differ in their operators.",
   "Remove the outdated build."},
  {code::kOverwriteOtherSocs, "A replaced package also has SoCs that were not scanned.",
   "Ask for all SoCs."},
  {code::kOppPathMissing, "ASCEND_OPP_PATH does not exist.",
   "Source CANN's set_env.sh again."},
  {code::kSubfolderIgnored, "A list lies where CANN does not read it.",
   "Move it into the SoC folder, or delete it."},
  {code::kSnapshotOmitsVendors, "A snapshot leaves out the installed custom packages.",
   "To check against them, put them on ASCEND_CUSTOM_OPP_PATH."},
  {code::kDiffKindsDiffer, "One side of the diff lacks a whole kind of declaration.",
   "Compare two complete installs."},
  {code::kCannVersionUnknown, "CANN's version could not be read.",
   "Restore opp/version.info."},
  {code::kBuiltinKernelsMissing, "CANN has no compiled kernels for the SoC.",
   "Install its kernels, unless this machine only builds."},
  {code::kPythonPackagesSkipped, "Operator packages of Python distributions were not checked.",
   "Pass --python auto, or --python none to silence this."},
  {code::kPythonNotFound, "The packages of this Python were not found.",
   "Name its site-packages with --python."},
  {code::kNoVendorsFolder, "The install has no vendors folder.",
   "If a package should be there, install it."},
  {code::kNoCustomPath, "ASCEND_CUSTOM_OPP_PATH is not set.",
   "Set it if packages lie outside opp/vendors."},
  {code::kNoCustomPackages, "No custom package was found.",
   "Install one, or name it with --package."},
};
// clang-format on

static_assert(std::size(kRules) == std::size(code::kAll), "each code needs a row");

const char* consequence_of(Weight weight) {
  switch (weight) {
    case Weight::gap:
    case Weight::blocking_gap:
      return "What was not read may declare an operator, so a strict run cannot pass.";
    case Weight::hazard:
      return "A package may not work on this machine as its authors meant.";
    case Weight::strict_finding:
      return "This fails a strict run, as a conflict does.";
    case Weight::strict_error:
    case Weight::error:
      return "The run has no verdict.";
    case Weight::note:
      break;
  }
  return "This is a warning, unless the result says that it is an error.";
}

}  // namespace

RuleText rule_text(std::string_view id) {
  if (id == kConflictRule) {
    return {"Two packages declare one operator name.",
            "CANN uses whichever loads first, so callers of the other silently run the wrong code.",
            "Rename the operator, or drop your copy. If the override is meant, accept it with "
            "--write-allow, and give the reason in that file."};
  }
  for (const RuleRow& row : kRules) {
    if (id == row.code.name) return {row.summary, consequence_of(row.code.weight), row.help};
  }
  return {"A finding of the calling program.", "Its message says more.", "See its message."};
}

}  // namespace optype_collector::internal

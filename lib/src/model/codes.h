#pragma once

namespace optype_collector::internal {

/// What a diagnostic does to the verdict. It is set where the diagnostic is made, from its row
/// or from what was `Unread`. After that only the policy changes it, for `--strict`.
enum class Weight {
  note,            ///< a warning that changes nothing
  gap,             ///< a warning that makes the scan incomplete; an error with `--strict`
  blocking_gap,    ///< an error that also makes the scan incomplete
  hazard,          ///< exits 1
  strict_finding,  ///< a warning, but exits 1 with `--strict`
  strict_error,    ///< left out, but an error with `--strict`
  error,
};

/// A row of the table of diagnostic codes.
struct Code {
  const char* name;
  Weight weight;
};

// The one table. `ROW(identifier, name in reports, weight)`.
#define OPTYPE_COLLECTOR_CODES(ROW)                                 \
  ROW(kUnreadable, "unreadable", gap)                               \
  ROW(kDanglingLink, "dangling-link", gap)                          \
  ROW(kNotRegularFile, "not-regular-file", gap)                     \
  ROW(kNotFolder, "not-folder", gap)                                \
  ROW(kJsonParse, "json-parse", gap)                                \
  ROW(kBadFormat, "bad-format", gap)                                \
  ROW(kLimit, "limit", gap)                                         \
  ROW(kWrongCase, "wrong-case", gap)                                \
  ROW(kNoConfigFiles, "no-config-files", gap)                       \
  ROW(kNoOptypes, "no-optypes", gap)                                \
  ROW(kEntryMissing, "entry-missing", gap)                          \
  ROW(kEntryNotFolder, "entry-not-folder", gap)                     \
  ROW(kEntryEmpty, "entry-empty", gap)                              \
  ROW(kBuiltinPartial, "builtin-partial", gap)                      \
  ROW(kBuiltinApisMissing, "builtin-apis-missing", gap)             \
  ROW(kBuiltinPrototypesMissing, "builtin-prototypes-missing", gap) \
  ROW(kLibraryUnreadable, "library-unreadable", gap)                \
  ROW(kPackageWithoutNames, "package-without-names", gap)           \
  ROW(kWrappedOpAdd, "wrapped-op-add", gap)                         \
  ROW(kSubmoduleMissing, "submodule-missing", gap)                  \
  ROW(kUsage, "usage", error)                                       \
  ROW(kNoEnvironment, "no-environment", error)                      \
  ROW(kBadInstall, "bad-install", error)                            \
  ROW(kOldLayout, "old-layout", error)                              \
  ROW(kBadSnapshot, "bad-snapshot", error)                          \
  ROW(kUnknownRelease, "unknown-release", error)                    \
  ROW(kBadAllowFile, "bad-allow-file", error)                       \
  ROW(kBadProjectFile, "bad-project-file", error)                   \
  ROW(kImageAsPath, "image-as-path", error)                         \
  ROW(kBadPython, "bad-python", error)                              \
  ROW(kSocUnsupported, "soc-unsupported", error)                    \
  ROW(kBuiltinEmpty, "builtin-empty", error)                        \
  ROW(kBadCandidate, "bad-candidate", error)                        \
  ROW(kCandidateEmpty, "candidate-empty", error)                    \
  ROW(kCandidateOtherSoc, "candidate-other-soc", error)             \
  ROW(kWriteFailed, "write-failed", error)                          \
  ROW(kInternal, "internal", error)                                 \
  ROW(kNothingChecked, "nothing-checked", strict_error)             \
  ROW(kOverwrite, "overwrite", strict_finding)                      \
  ROW(kAllowStale, "allow-stale", strict_finding)                   \
  ROW(kHalfRenamed, "half-renamed", strict_finding)                 \
  ROW(kVendorNotListed, "vendor-not-listed", hazard)                \
  ROW(kVendorMissing, "vendor-missing", hazard)                     \
  ROW(kConfigNotPortable, "config-not-portable", hazard)            \
  ROW(kConfigUnreadable, "config-unreadable", hazard)               \
  ROW(kMisplacedVendors, "misplaced-vendors", hazard)               \
  ROW(kEntryNotLoaded, "entry-not-loaded", hazard)                  \
  ROW(kEntryRelative, "entry-relative", hazard)                     \
  ROW(kImplFolderMissing, "impl-folder-missing", hazard)            \
  ROW(kKernelMissing, "kernel-missing", hazard)                     \
  ROW(kNoKernelsForSoc, "no-kernels-for-soc", hazard)               \
  ROW(kBuiltWithNewerCann, "built-with-newer-cann", hazard)         \
  ROW(kHiddenJson, "hidden-json", hazard)                           \
  ROW(kLeftoverFiles, "leftover-files", hazard)                     \
  ROW(kShadowsLibopapi, "shadows-libopapi", hazard)                 \
  ROW(kApiLibraryMissing, "api-library-missing", hazard)            \
  ROW(kTilingLibraryMissing, "tiling-library-missing", hazard)      \
  ROW(kWrongArchitecture, "wrong-architecture", hazard)             \
  ROW(kLibraryOwner, "library-owner", hazard)                       \
  ROW(kInterfaceClash, "interface-clash", hazard)                   \
  ROW(kBuiltinOverridden, "builtin-overridden", hazard)             \
  ROW(kUnresolvedApi, "unresolved-api", hazard)                     \
  ROW(kApiWinnerDiffers, "api-winner-differs", hazard)              \
  ROW(kCallsOldName, "calls-old-name", note)                        \
  ROW(kNotBuilt, "not-built", note)                                 \
  ROW(kApiVersionUnknown, "api-version-unknown", note)              \
  ROW(kNameInUse, "name-in-use", note)                              \
  ROW(kCatalogNearest, "catalog-nearest", note)                     \
  ROW(kInstallInPath, "install-in-path", note)                      \
  ROW(kAllowMismatch, "allow-mismatch", note)                       \
  ROW(kAllowTodo, "allow-todo", note)                               \
  ROW(kConflictOutsideScope, "conflict-outside-scope", note)        \
  ROW(kNameSimilar, "name-similar", note)                           \
  ROW(kNameTakenLater, "name-taken-later", note)                    \
  ROW(kOtherSocShadows, "other-soc-shadows", note)                  \
  ROW(kEarlierBuild, "earlier-build", note)                         \
  ROW(kFoldersSkipped, "folders-skipped", note)                     \
  ROW(kCatalogDerived, "catalog-derived", note)                     \
  ROW(kPackageOtherSoc, "package-other-soc", note)                  \
  ROW(kSocNotInCann, "soc-not-in-cann", note)                       \
  ROW(kSocSkipped, "soc-skipped", note)                             \
  ROW(kSocFirstGeneration, "soc-first-generation", note)            \
  ROW(kVendorNameShared, "vendor-name-shared", note)                \
  ROW(kInstallersDiffer, "installers-differ", note)                 \
  ROW(kOverwriteOtherSocs, "overwrite-other-socs", note)            \
  ROW(kOppPathMissing, "opp-path-missing", note)                    \
  ROW(kSubfolderIgnored, "subfolder-ignored", note)                 \
  ROW(kSnapshotOmitsVendors, "snapshot-omits-vendors", note)        \
  ROW(kDiffKindsDiffer, "diff-kinds-differ", note)                  \
  ROW(kCannVersionUnknown, "cann-version-unknown", note)            \
  ROW(kBuiltinKernelsMissing, "builtin-kernels-missing", note)      \
  ROW(kPythonPackagesSkipped, "python-packages-skipped", note)      \
  ROW(kPythonNotFound, "python-not-found", note)                    \
  ROW(kNoVendorsFolder, "no-vendors-folder", note)                  \
  ROW(kNoCustomPath, "no-custom-path", note)                        \
  ROW(kNoCustomPackages, "no-custom-packages", note)

namespace code {
#define OPTYPE_COLLECTOR_DEFINE(identifier, name, weight) \
  inline constexpr Code identifier{name, Weight::weight};
OPTYPE_COLLECTOR_CODES(OPTYPE_COLLECTOR_DEFINE)
#undef OPTYPE_COLLECTOR_DEFINE

#define OPTYPE_COLLECTOR_LIST(identifier, name, weight) identifier,
inline constexpr Code kAll[] = {OPTYPE_COLLECTOR_CODES(OPTYPE_COLLECTOR_LIST)};
#undef OPTYPE_COLLECTOR_LIST

// Causes that reports give under the name of a row above, but that weigh more.
inline constexpr Code kTooManyPackages{kLimit.name, Weight::blocking_gap};
inline constexpr Code kCandidateSocNotInCann{kSocNotInCann.name, Weight::error};
}  // namespace code

}  // namespace optype_collector::internal

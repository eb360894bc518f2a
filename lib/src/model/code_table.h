// The one table of diagnostic codes. The SARIF rules are made from it, and so is the reference
// page, which tools/diagnostics_page.py writes. diagnostics.h includes this twice, so it has no
// include guard.
//
// ROW(identifier, name in reports, weight, cause, usual fix)

// clang-format off
ROW(kUnreadable, "unreadable", gap, "A file or folder could not be read.",
    "See that it is there, and that this user may read it.")
ROW(kDanglingLink, "dangling-link", gap, "A link leads nowhere, or out of its archive.",
    "Restore what it points to, or remove it.")
ROW(kNotRegularFile, "not-regular-file", gap,
    "A FIFO, a device or a folder has the name of a file that declares operators.",
    "Remove or rename it.")
ROW(kNotFolder, "not-folder", gap,
    "A file stands where a SoC's folder, or a folder above it, should be.",
    "Restore the folder, or install the package again.")
ROW(kJsonParse, "json-parse", gap, "A file is not valid JSON.",
    "Mend the line that the message names. CANN rejects the file too.")
ROW(kBadFormat, "bad-format", gap,
    "A list, header, source file, archive or RECORD is not what its name says.",
    "Restore the file. In a PATH, --exclude can also leave it out.")
ROW(kLimit, "limit", gap, "An input is past a size limit.",
    "Split it, or check its parts one by one. In a PATH, --exclude can also leave it out.")
ROW(kWrongCase, "wrong-case", gap, "A list ends in .JSON, which CANN does not read.",
    "Rename it to end in .json.")
ROW(kNoConfigFiles, "no-config-files", gap, "A SoC folder has no operator list.",
    "Build the package again, or remove the folder.")
ROW(kNoOptypes, "no-optypes", gap, "An operator list gives no names.",
    "Build the package again, or remove the list.")
ROW(kEntryMissing, "entry-missing", gap, "An entry of ASCEND_CUSTOM_OPP_PATH does not exist.",
    "Correct or remove the entry.")
ROW(kEntryNotFolder, "entry-not-folder", gap, "An entry of ASCEND_CUSTOM_OPP_PATH is a file.",
    "Name the package's folder instead. To check an installer, pass it with --package.")
ROW(kEntryEmpty, "entry-empty", gap, "An entry of ASCEND_CUSTOM_OPP_PATH holds no package.",
    "Name the vendor folder, which holds op_impl, op_proto or op_api.")
ROW(kBuiltinPartial, "builtin-partial", gap,
    "CANN's operator list is split into parts, and one of them is missing or hidden.",
    "Install CANN's operator package for this SoC, or use a snapshot of one.")
ROW(kBuiltinApisMissing, "builtin-apis-missing", gap,
    "A package has aclnn APIs, and CANN has no aclnn headers to compare them with.",
    "Install CANN's operators, or name another --cann.")
ROW(kBuiltinPrototypesMissing, "builtin-prototypes-missing", gap,
    "A package has prototypes, and CANN has none to compare them with.",
    "Install CANN's operators, or name another --cann.")
ROW(kLibraryUnreadable, "library-unreadable", gap, "A package's library could not be read.",
    "Build or install the package again.")
ROW(kPackageWithoutNames, "package-without-names", gap,
    "A package has libraries or misplaced lists, but gives no operator name.",
    "Check its source, or a build that has its lists or headers.")
ROW(kWrappedOpAdd, "wrapped-op-add", gap,
    "A macro may define an operator or an API, and it could not be expanded.",
    "Check a folder that also holds all that it needs, or write the declaration out. Or leave "
    "the file out and give its names: --check PATH --exclude FILE --name NAME.")
ROW(kSubmoduleMissing, "submodule-missing", gap, "A submodule is not checked out.",
    "Run git submodule update --init --recursive, or --exclude it.")
ROW(kSparseCheckout, "sparse-checkout", gap, "A sparse checkout leaves out files that may declare operators.",
    "Run git sparse-checkout disable, or name only the folders that are checked out.")
ROW(kUsage, "usage", error, "The options cannot be run.",
    "See optype_collector --help.")
ROW(kNoEnvironment, "no-environment", error, "No CANN install is named.",
    "Source CANN's set_env.sh, or pass --cann.")
ROW(kBadInstall, "bad-install", error, "The CANN install cannot be used.",
    "Name the folder that holds opp.")
ROW(kOldLayout, "old-layout", error,
    "This CANN has opp/op_impl/built-in, a layout that is too old to be read.",
    "Use a CANN that has opp/built-in, or check against the catalog with --cann @8.1.")
ROW(kBadSnapshot, "bad-snapshot", error, "The snapshot cannot be used.",
    "Write it again with --snapshot.")
ROW(kUnknownRelease, "unknown-release", error, "The catalog has no such release.",
    "Name one of those that the message lists.")
ROW(kBadAllowFile, "bad-allow-file", error, "The allow file cannot be used.",
    "Mend what the message names.")
ROW(kBadProjectFile, "bad-project-file", error, "The project file cannot be used.",
    "Mend what the message names, or pass --config none.")
ROW(kBadBase, "bad-base", error, "What --base names is no commit and no earlier checkout that can be read.",
    "Fetch the revision, or name another one.")
ROW(kImageAsPath, "image-as-path", error, "A PATH is a saved container image.",
    "Run the static tool inside the image instead.")
ROW(kBadPython, "bad-python", error, "The Python environment cannot be used.",
    "Name a site-packages folder, or the prefix of an environment.")
ROW(kSocUnsupported, "soc-unsupported", error, "CANN lacks the SoC.",
    "--list-socs shows those that it has.")
ROW(kWrongGeneration, "wrong-generation", error,
    "Ascend910B is the first-generation chip, and the custom packages are for Atlas A2.",
    "For Atlas A2 (Ascend910B1 to Ascend910B4), use ascend910b or the chip's full name.")
ROW(kSocNotInSnapshot, "soc-not-in-snapshot", error,
    "A package is for a SoC that the snapshot's CANN has, and that the snapshot leaves out.",
    "Write the snapshot again with the SoC all, or name the SoCs to check.")
ROW(kBuiltinEmpty, "builtin-empty", error, "CANN has no AI Core operator, so anything would pass.",
    "Install CANN's operators, or name another --cann.")
ROW(kBadCandidate, "bad-candidate", error,
    "A PATH is missing, damaged, past a limit or in no known form.",
    "Name a checkout, a package folder, an installer or an archive.")
ROW(kCandidateEmpty, "candidate-empty", error, "A PATH declares no operator.",
    "Name a checkout with OP_ADD in its C++ files, an installer, a wheel, or a folder that "
    "holds op_impl. Folders such as tests and examples must be named themselves. Kernels that "
    "are launched directly have no OpType, and need no check.")
ROW(kCandidateOtherSoc, "candidate-other-soc", error, "A PATH has nothing for the requested SoCs.",
    "Name a SoC that it is built for, or use all.")
ROW(kWriteFailed, "write-failed", error, "An output file could not be written.",
    "Name a writable file that is no input of the run.")
ROW(kInternal, "internal", error, "The run failed.",
    "Give it more memory. If that does not help, report a bug.")
ROW(kNothingChecked, "nothing-checked", strict_error,
    "In a strict run, no custom package had anything to check.",
    "Name a package with --package, or check the SoC and --scope.")
ROW(kOverwrite, "overwrite", strict_finding,
    "Installing the package would remove installed operators.",
    "Build with another vendor_name.")
ROW(kAllowStale, "allow-stale", strict_finding, "An allow entry accepts no conflict any more.",
    "Remove the entry.")
ROW(kHalfRenamed, "half-renamed", strict_finding,
    "An operator has no tiling, while its folder registers some under another name.",
    "Register it under the operator's name.")
ROW(kConflictChanges, "conflict-changes", strict_finding,
    "With --diff, a conflict of today gains a difference in the other CANN.",
    "Review it, and accept it by running --detect-conflicts and --write-allow with that CANN.")
ROW(kOldNameBound, "old-name-bound", hazard,
    "With --renamed, code is still registered or defined under the old name.",
    "Write the new name there.")
ROW(kVendorNotListed, "vendor-not-listed", hazard,
    "A package in vendors/ is neither in config.ini nor on ASCEND_CUSTOM_OPP_PATH.",
    "Add it to load_priority in vendors/config.ini.")
ROW(kVendorMissing, "vendor-missing", hazard, "A vendor in config.ini has no folder.",
    "Install it, or take it out of load_priority.")
ROW(kConfigNotPortable, "config-not-portable", hazard,
    "CANN's loaders read config.ini differently.",
    "Put load_priority=a,b on line 1, without spaces, BOM or CR.")
ROW(kConfigUnreadable, "config-unreadable", hazard,
    "This user cannot read config.ini, so no vendor loads.", "Make the file readable.")
ROW(kMisplacedVendors, "misplaced-vendors", hazard, "A package is in a vendors folder outside opp.",
    "Install it again, or put it on ASCEND_CUSTOM_OPP_PATH.")
ROW(kEntryNotLoaded, "entry-not-loaded", hazard,
    "A path entry is above a package that nothing loads.",
    "Name the package's own folder in ASCEND_CUSTOM_OPP_PATH.")
ROW(kEntryRelative, "entry-relative", hazard,
    "A path entry is relative, which the graph engine rejects.", "Make it absolute.")
ROW(kImplFolderMissing, "impl-folder-missing", hazard,
    "A package has AI Core operators, but no _impl folder of its own name.",
    "Give the package its old name back, or build it under the new one.")
ROW(kKernelMissing, "kernel-missing", hazard,
    "An operator is missing from its package's binary_info_config.json.",
    "Rebuild the package and look for a kernel that failed to compile, or remove the operator "
    "from it.")
ROW(kNoKernelsForSoc, "no-kernels-for-soc", hazard,
    "A loaded package has AI Core operators only for other SoCs.", "Install a build for this SoC.")
ROW(kBuiltWithNewerCann, "built-with-newer-cann", hazard, "A package was built with a newer CANN.",
    "Build it with this CANN, or upgrade.")
ROW(kHiddenJson, "hidden-json", hazard, "A SoC folder has a hidden .json file.",
    "Delete it, since the aclnn loader reads it.")
ROW(kLeftoverFiles, "leftover-files", hazard,
    "A package holds files of another one that had its vendor name.",
    "Install the two under different vendor names.")
ROW(kShadowsLibopapi, "shadows-libopapi", hazard, "A package ships a libopapi.so, as CANN does.",
    "Remove the file; a custom package's APIs belong in libcust_opapi.so.")
ROW(kApiLibraryMissing, "api-library-missing", hazard,
    "A package has aclnn headers but no API library.", "Build or install the package again.")
ROW(kTilingLibraryMissing, "tiling-library-missing", hazard, "A package has no tiling library.",
    "Build or install the package again.")
ROW(kWrongArchitecture, "wrong-architecture", hazard, "A library is for another CPU.",
    "Install a build for this machine's CPU.")
ROW(kLibraryOwner, "library-owner", hazard, "torch_npu skips a library that another user owns.",
    "Give it to root, or to the user who runs it.")
ROW(kInterfaceClash, "interface-clash", hazard,
    "Two loaded packages have one name, with a breaking difference.",
    "Keep them in separate environments.")
ROW(kBuiltinOverridden, "builtin-overridden", hazard,
    "A package overrides a built-in name, with a breaking difference.",
    "Rename its operator, or load it only where it is needed.")
ROW(kUnresolvedApi, "unresolved-api", hazard,
    "An API library needs an aclnnInner symbol that nothing defines, so it cannot load.",
    "Build the package again with the missing operator.")
ROW(kApiWinnerDiffers, "api-winner-differs", hazard,
    "torch_npu takes an API from another library than the winner's.",
    "Put the winner first on ASCEND_CUSTOM_OPP_PATH.")
ROW(kAicpuVendorSkipped, "aicpu-vendor-skipped", hazard,
    "This CANN's aclnn loader skips a package's AI CPU operators, because of its folder's name.",
    "Upgrade CANN to 9.1.0-beta.2 or later. Or rebuild the package with the scaffold of ops-nn, "
    "ops-math, ops-cv or ops-transformer, which gives it a name that is accepted.")
ROW(kCallsOldName, "calls-old-name", note,
    "The source calls CANN's API, and never its own of a like name.", "Call the renamed API.")
ROW(kOldNameMentioned, "old-name-mentioned", note,
    "With --renamed, the old name is still in a file's text, or in a file's or folder's name.",
    "Change each use that means your operator, and keep those that mean the other one.")
ROW(kBaseUnread, "base-unread", note,
    "--base allowed a conflict whose source has changed, and whose signature could not be read whole.",
    "Compare the operator with the base by hand, or check the two built packages.")
ROW(kBaseSettingsDiffer, "base-settings-differ", note,
    "The project file checks more, or against another CANN, than that of the base did.",
    "Run once without --base, and review the conflicts that the new settings bring.")
ROW(kBaseShallow, "base-shallow", note,
    "A shallow clone lacks the commit where HEAD branched, so --base took the revision itself.",
    "For an exact base, run git fetch --unshallow.")
ROW(kGitUnavailable, "git-unavailable", note,
    "Git could not say which files it ignores, so all of them were read. A run that passes omits this.",
    "Install git, or mend what it reports. Or leave those files out with --exclude.")
ROW(kNotBuilt, "not-built", note, "A build lacks operators of its source.",
    "Build again. If they are still missing, add their present names to the build's list.")
ROW(kApiVersionUnknown, "api-version-unknown", note,
    "An OpDef could not be read whole, so it may generate an API that was not checked.",
    "Write the number out, or check the built package.")
ROW(kNameInUse, "name-in-use", note, "A well-known public project has this name.",
    "Choose another name, or it will conflict wherever both are installed.")
ROW(kCatalogNearest, "catalog-nearest", note,
    "The catalog lacks this release, so a newer one stands in.",
    "For an exact check, pass an install or its snapshot with --cann.")
ROW(kInstallInPath, "install-in-path", note,
    "A PATH holds a CANN install that was not checked against.", "Pass that install with --cann.")
ROW(kAllowMismatch, "allow-mismatch", note,
    "An allow entry has a conflict's name, but does not accept it.",
    "Review the conflict, and update the entry.")
ROW(kDifferencesAllowed, "differences-allowed", note,
    "--fail-on breaking allowed conflicts whose defaults or dtypes differ.",
    "See that callers of both sides can do with the one that wins.")
ROW(kAllowUnused, "allow-unused", note, "An allow entry is for a name that the project no longer declares.",
    "Remove the entry, unless it is for operators that this check does not see.")
ROW(kAllowTodo, "allow-todo", note, "An allow entry's reason is still the placeholder.",
    "Say why each conflict is acceptable.")
ROW(kNameSimilar, "name-similar", note, "Two names differ only in letter case or underscores.",
    "Rename one, since CANN can derive one kernel file name from both.")
ROW(kNameTakenLater, "name-taken-later", note, "A later CANN release has this name.",
    "Rename it before users upgrade.")
ROW(kOtherSocShadows, "other-soc-shadows", note,
    "A package that has the operator only for other SoCs registers its tiling first.",
    "Rename the operator, or load the package only on its SoCs.")
ROW(kEarlierBuild, "earlier-build", note,
    "An installed package is taken for a build of the source.",
    "If it is not, list your own vendors in optypes.json.")
ROW(kAssumedOneProject, "assumed-one-project", note,
    "Two packages share a name, and were taken for one project without proof.",
    "Give each project a vendor name of its own, and list yours in optypes.json.")
ROW(kUnlistedBuild, "unlisted-build", note,
    "A rival of the source may be its own build, under a name that the project file does not list.",
    "If it is, list that name in optypes.json.")
ROW(kInstalledBuildDiffers, "installed-build-differs", note,
    "The installed build of this source has another signature for an operator.",
    "Build the package, and install it again.")
ROW(kDefinedTwice, "defined-twice", note,
    "The source defines an operator twice for one SoC, in two folders.",
    "Remove or exclude one. If they are two projects, give each an optypes.json.")
ROW(kNestedProject, "nested-project", note,
    "A folder with its own optypes.json was checked as a project of its own.",
    "To apply its settings, run the check in that folder.")
ROW(kNestedRepository, "nested-repository", note,
    "A folder with its own .git, which is no submodule, was checked as a project of its own.",
    "If it is no part of the check, have git ignore it, or leave it out with --exclude.")
ROW(kProjectFileUnused, "project-file-unused", note, "A PATH has an optypes.json that was not applied.",
    "Name it with --config, or run the check in its folder.")
ROW(kProjectFileEmpty, "project-file-empty", note,
    "The project file is empty, so it gives no settings.", "Restore its content, or delete it.")
ROW(kFoldersSkipped, "folders-skipped", note, "Folders such as tests were skipped.",
    "To check one of them, name it as a PATH.")
ROW(kCatalogDerived, "catalog-derived", note, "This release of the catalog is not exact.",
    "For an exact check, pass an install or its snapshot with --cann.")
ROW(kPackageOtherSoc, "package-other-soc", note, "A package has nothing for this SoC.",
    "Ask for a SoC that it is built for.")
ROW(kSocNotInCann, "soc-not-in-cann", note,
    "A package is for a SoC that this CANN lacks. For a built candidate, that is an error.",
    "To check that SoC, name a newer --cann.")
ROW(kSocSkipped, "soc-skipped", note,
    "A run for all SoCs passed over one whose built-in list is empty or partial.",
    "To check that SoC, install its operators.")
ROW(kSocFirstGeneration, "soc-first-generation", note, "Ascend910B is the first-generation chip.",
    "For Atlas A2 (Ascend910B1 to Ascend910B4), use ascend910b or the chip's full name.")
ROW(kVendorNameShared, "vendor-name-shared", note,
    "Two packages that are not one project have the same vendor name.",
    "Give each project its own vendor_name, or one install will wipe another.")
ROW(kInstallersDiffer, "installers-differ", note,
    "Two builds of one package differ in their operators.",
    "Remove the stale installer, or give the two different vendor names.")
ROW(kOverwriteOtherSocs, "overwrite-other-socs", note,
    "A package that would be replaced also has SoCs that were not scanned.",
    "Check with the SoC all to see what would be lost.")
ROW(kOppPathMissing, "opp-path-missing", note, "ASCEND_OPP_PATH does not exist.",
    "Source CANN's set_env.sh again.")
ROW(kSubfolderIgnored, "subfolder-ignored", note, "A list lies where CANN does not read it.",
    "Move it into the SoC folder, or delete it.")
ROW(kSnapshotOmitsVendors, "snapshot-omits-vendors", note,
    "A snapshot leaves out the installed custom packages.",
    "To check against them too, put each vendor folder on ASCEND_CUSTOM_OPP_PATH, in the order "
    "of load_priority.")
ROW(kDiffKindsDiffer, "diff-kinds-differ", note,
    "One side of the diff lacks a whole kind of declaration.",
    "If it is a partial install, compare with --scope aicore.")
ROW(kCannVersionUnknown, "cann-version-unknown", note, "CANN's version could not be read.",
    "Restore opp/version.info.")
ROW(kBuiltinKernelsMissing, "builtin-kernels-missing", note,
    "CANN has no compiled kernels for the SoC.",
    "To run operators here, install CANN's kernels (or ops) package for the chip. A build "
    "machine needs none.")
ROW(kBuiltinShared, "builtin-shared", note,
    "A package overrides a built-in name, and each part of a call may come from either.",
    "Rename its operator, or load it only where it is needed.")
ROW(kNameShared, "name-shared", note,
    "Two loaded packages have one name, with no known breaking difference. Only one of them runs.",
    "Use the packages in separate processes, or ask one project to rename its operator.")
ROW(kSymbolClash, "symbol-clash", note,
    "Two loaded libraries export one symbol, so the first one's code serves both.",
    "Hide the symbol or put it in a namespace, or use the packages in separate processes.")
ROW(kLibraryPathOrder, "library-path-order", note,
    "The first libcust_opapi.so on LD_LIBRARY_PATH hides another package's APIs from a program that links it.",
    "Put the folder of the library that the program needs first on LD_LIBRARY_PATH.")
ROW(kPythonPackagesSkipped, "python-packages-skipped", note,
    "Operator packages of Python distributions were not checked.",
    "Add --python auto to check them, or --python none to silence this.")
ROW(kPythonNotFound, "python-not-found", note, "The packages of this Python were not found.",
    "Name the environment with --python, or run python3 -m ascend_optypes from it.")
ROW(kNoVendorsFolder, "no-vendors-folder", note, "The install has no vendors folder.",
    "If a package should be there, install it.")
ROW(kNoCustomPath, "no-custom-path", note, "ASCEND_CUSTOM_OPP_PATH is not set.",
    "Set it if packages lie outside opp/vendors.")
ROW(kNoCustomPackages, "no-custom-packages", note, "No custom package was found.",
    "To check one that is not installed yet, pass its installer, its folder or its source to --check.")
// clang-format on

#include "optype_collector/optype_collector.h"
#include "report/formats.h"

namespace optype_collector {

std::string render(const Report& report, Format format) {
  switch (format) {
    case Format::json:
      return internal::json_report(report);
    case Format::junit:
      return internal::junit_report(report);
    case Format::markdown:
      return internal::markdown_report(report);
    case Format::text:
      break;
  }
  return internal::text_report(report);
}

}  // namespace optype_collector

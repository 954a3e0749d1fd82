"""A corpus of records, compared by group and over time."""

from ..extras import require

require("pandas", "report")
require("matplotlib", "report")

from .page import write_report  # noqa: E402
from .tables import TABLES, Report, build_report, write_table  # noqa: E402

__all__ = ["TABLES", "Report", "build_report", "write_report", "write_table"]

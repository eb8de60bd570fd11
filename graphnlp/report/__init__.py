"""From an export to a printable page and a tidy workbook."""

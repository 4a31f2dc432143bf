"""Where a row stands in a workbook of several sheets."""

_ROWS_A_SHEET = 1 << 21  # more than a sheet can have


class SheetLine(int):
    """A row's number, which names its sheet when printed. It sorts after earlier sheets' rows."""

    sheet: str
    row: int

    @classmethod
    def of(cls, position: int, sheet: str, row: int) -> "SheetLine":
        line = cls(position * _ROWS_A_SHEET + row)
        line.sheet, line.row = sheet, row
        return line

    def __str__(self) -> str:
        return f"{self.row} of sheet {self.sheet!r}"


def row_number(line: int) -> int:
    return line.row if isinstance(line, SheetLine) else line

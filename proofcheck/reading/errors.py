"""What goes wrong in reading, and where."""

EXCERPT_WIDTH = 70


class ReadError(ValueError):
    """`text[start:end]` could not be read."""

    def __init__(self, message: str, text: str = "", start: int = 0, end: int | None = None) -> None:
        super().__init__(message, text, start, end)
        self.message, self.text, self.start = message, text, start
        self.end = len(text) if end is None else end

    def __str__(self) -> str:
        if not self.text.strip():
            return self.message
        first = max(0, min(self.start - EXCERPT_WIDTH // 2, len(self.text) - EXCERPT_WIDTH))
        excerpt = "".join(c if c.isprintable() else " " for c in self.text[first : first + EXCERPT_WIDTH])
        carets = "^" * max(1, min(self.end, first + EXCERPT_WIDTH) - self.start)
        return f"{self.message} (column {self.start + 1})\n    {excerpt}\n    {' ' * (self.start - first)}{carets}"

"""Holds the reports on standard input, with zero bytes between them, to the schema named as the argument."""

import json
import sys
from pathlib import Path

from jsonschema.validators import validator_for


def main() -> int:
    schema = json.loads(Path(sys.argv[1]).read_text(encoding="utf-8"))
    validator = validator_for(schema)(schema)
    violations: set[str] = set()
    for text in sys.stdin.buffer.read().split(b"\0"):
        for error in validator.iter_errors(json.loads(text.decode("utf-8"))):
            where = "/".join(str(part) for part in error.absolute_path)
            violations.add(f"{where}: {error.message[:200]}")
    for violation in sorted(violations):
        print(violation)
    return 1 if violations else 0


if __name__ == "__main__":
    sys.exit(main())

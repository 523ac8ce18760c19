"""`python -m puzzlelib` is the `puzzlelib` command."""

from puzzlelib.cli import main

raise SystemExit(main())

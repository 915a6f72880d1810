"""``python -m pgmsym`` is the ``pgmsym`` command."""

from pgmsym.cli import main

if __name__ == "__main__":
    main()

"""The `armybuilder` command, starting its workers as it does on macOS and Windows."""

import multiprocessing

from armybuilder.cli import main

if __name__ == "__main__":
    multiprocessing.set_start_method("spawn")
    main()

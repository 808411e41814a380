"""The process behind the `spatialiq` command. What it sets is global, and so is not for the Python interface."""

import gc
import os


def run() -> None:
    # Statistics use one thread for matrices, and OpenBLAS's others would only spin.
    os.environ["OPENBLAS_NUM_THREADS"] = "1"
    # Imports and files make many objects and few cycles, so the usual frequent collections find nothing.
    gc.set_threshold(200_000, 10, 100)
    from spatialiq.cli import main

    try:
        main(prog_name="spatialiq")
    finally:
        gc.freeze()  # The process is ending, so its last collections would only delay that.


if __name__ == "__main__":
    run()

"""The process behind the `spatialiq` command. What it sets is global, and so is not for the Python interface."""

import gc
import os


def run() -> None:
    # Statistics use one thread for matrices, and OpenBLAS's others would only spin.
    os.environ["OPENBLAS_NUM_THREADS"] = "1"
    # A large table is millions of objects and no cycles, which the usual collections would go over many times.
    gc.set_threshold(200_000, 10, 100)
    from spatialiq.cli import main

    main(prog_name="spatialiq")


if __name__ == "__main__":
    run()

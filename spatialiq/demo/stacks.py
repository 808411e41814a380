"""Stacks of objects on a 4×4×4 grid, and the true answers about them from each camera.

A set of cells is a 64-bit integer, with bit 16x + 4y + z for the cell at (x, y) in layer z.
"""

from dataclasses import dataclass
from functools import cache
from itertools import product

import numpy as np
from numpy.typing import NDArray

Ints = NDArray[np.int64]
CellSets = NDArray[np.uint64]

SIDE = 4
CAMERAS = [(offset, fov, distance) for offset in (12.5, 3) for fov, distance in ((1, 1), (3, 0.3))]
_OBJECT_SHARES = {"cube": 0.55, "factory_box": 0.25, "soup_can": 0.1, "spam": 0.1}
_CELLS = np.array(list(product(range(SIDE), repeat=3)))
_BITS = np.uint64(1) << np.arange(SIDE**3, dtype=np.uint64)
_BOTTOM_LAYER = np.bitwise_or.reduce(_BITS[::SIDE])
# Four points on each face of a cell, measured from its centre.
_FACE_POINTS = np.array(
    [np.roll(point, axis) for axis in range(3) for point in product((-0.5, 0.5), (-0.3, 0.3), (-0.3, 0.3))]
)
_ELEVATION_DEGREES = 42
_UNIT_DISTANCE = 40  # In cells, for a camera whose `dist` is 1.


@dataclass(frozen=True)
class Scenes:
    """One entry per scene in every array."""

    views: list[str]
    structure: Ints
    object_type: list[str]
    is_perspective: NDArray[np.bool_]
    truths: dict[str, Ints]  # By task.

    @property
    def facts(self) -> dict[str, Ints]:
        return {
            "total_blocks": self.truths["main"],
            "num_hidden_blocks": self.truths["main"] - self.truths["task5"],
            "num_columns": self.truths["task3"],
            "num_layers": self.truths["task4"],
        }


def simulate_scenes(n_structures: int, rng: np.random.Generator) -> Scenes:
    """Each structure is shown from one side, and a third of them from two; each such pose by four cameras."""
    heights = np.array([_random_heights(rng) for _ in range(n_structures)])
    objects = rng.choice(list(_OBJECT_SHARES), n_structures, p=list(_OBJECT_SHARES.values()))
    poses = [
        (index, side) for index in range(n_structures) for side in sorted(rng.permutation(4)[: 1 + (index % 3 == 2)])
    ]
    posed = np.array([np.rot90(heights[index], side) for index, side in poses])
    by_camera = [truths_of(posed, offset, distance) for offset, _, distance in CAMERAS]
    structure = np.repeat([index for index, _ in poses], len(CAMERAS))
    return Scenes(
        views=[
            f"simulated/level_1/sample_{index + 1:05}/view_{side:02}/offset{offset}_fov{fov}_dist{distance}"
            for index, side in poses
            for offset, fov, distance in CAMERAS
        ],
        structure=structure,
        object_type=objects[structure].tolist(),
        is_perspective=np.tile([fov >= 3 for _, fov, _ in CAMERAS], len(poses)),
        truths={task: np.stack([each[task] for each in by_camera], axis=1).ravel() for task in by_camera[0]},
    )


def truths_of(heights: Ints, offset: float, distance: float) -> dict[str, Ints]:
    """The answers for stacks given as 4×4 column heights, seen from `offset` degrees beside their corner."""
    filled = _cell_sets(heights[..., None] > np.arange(SIDE))
    visible, adjacent, opposite = (_visible(filled, 45 + offset + turn, distance) for turn in (0, 90, 180))
    layers = heights.max(axis=(1, 2))
    top = filled & (_BOTTOM_LAYER << (layers - 1).astype(np.uint64))
    tallest_columns = _cell_sets(np.repeat((heights == layers[:, None, None])[..., None], SIDE, axis=-1)) & filled
    cells = {
        "main": filled,
        "task2": top,
        "task3": filled & _BOTTOM_LAYER,
        "task5": visible,
        "task6": visible & ((top & ~_BOTTOM_LAYER) >> 1),
        "task7": visible & tallest_columns & ~top,
        "task8": visible & ((filled & ~visible) << 1) & ~_BOTTOM_LAYER,
        "task10": adjacent & ~visible,
        "task11": opposite & ~visible,
    }
    counts = {task: np.bitwise_count(chosen).astype(np.int64) for task, chosen in cells.items()}
    return counts | {"task4": layers, "task9": _count_clusters(heights)}


def _random_heights(rng: np.random.Generator) -> Ints:
    heights = np.zeros(SIDE * SIDE, dtype=np.int64)
    columns = rng.permutation(SIDE * SIDE)[: 3 + rng.binomial(11, rng.uniform(0.15, 0.9))]
    layers = rng.choice([1, 2, 3, 4], p=[0.07, 0.39, 0.35, 0.19])
    heights[columns] = 1 + rng.binomial(layers - 1, rng.uniform(0.05, 0.7), len(columns))
    heights[columns[0]] = layers
    return heights.reshape(SIDE, SIDE)


def _count_clusters(heights: Ints) -> Ints:
    from scipy import ndimage

    return np.array([ndimage.label(stack)[1] for stack in heights])


def _cell_sets(is_member: NDArray[np.bool_]) -> CellSets:
    return np.asarray((is_member.reshape(len(is_member), -1) * _BITS).sum(axis=1, dtype=np.uint64))


def _visible(filled: CellSets, azimuth: float, distance: float) -> CellSets:
    """The objects with a clear line from the camera to some point on one of their faces."""
    is_clear = ((filled[:, None, None] & _sight_lines(azimuth, distance)) == 0).any(axis=2)
    return _cell_sets(is_clear) & filled


@cache
def _sight_lines(azimuth: float, distance: float) -> CellSets:
    """For each cell and point on it, the cells on the way to the camera. A cell blocks its own far side."""
    turn, tilt = np.radians([azimuth, _ELEVATION_DEGREES])
    toward = np.array([np.cos(turn) * np.cos(tilt), np.sin(turn) * np.cos(tilt), np.sin(tilt)])
    camera = SIDE / 2 + toward * _UNIT_DISTANCE * distance
    points = _CELLS[:, None] + 0.5 + _FACE_POINTS
    directions = (camera - points) / np.linalg.norm(camera - points, axis=-1, keepdims=True)
    steps = np.arange(0.02, 2 * SIDE, 0.04)
    passed = np.floor(points[:, :, None] + directions[:, :, None] * steps[:, None]).astype(int)
    is_inside = ((passed >= 0) & (passed < SIDE)).all(axis=-1)
    bits = _BITS[passed.clip(0, SIDE - 1) @ [SIDE * SIDE, SIDE, 1]]
    return np.asarray(np.bitwise_or.reduce(np.where(is_inside, bits, np.uint64(0)), axis=2))

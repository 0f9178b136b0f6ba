"""Turn the samples of six faces into a legal cube, and decide which stickers to doubt."""

from typing import NamedTuple

import numpy as np

from cubewright.cube import Colours
from cubewright.cube.geometry import Indices, get_orientations
from cubewright.runtime.cancellation import raise_if_cancelled
from cubewright.vision.arrangement import choose_orientation, iter_arrangements
from cubewright.vision.assignment import solve_assignment
from cubewright.vision.colour_model import ColourModel, build_pooling_weights, iter_colour_models
from cubewright.vision.kernels import Floats
from cubewright.vision.matching import compute_margins, match_pieces

# Costs and margins are natural logarithms of likelihood ratios.
MIN_MARGIN = 5.0  # of an accepted sticker
_MAX_CONFLICT = 3.0  # by which a sample may favour another colour than the one that it gets
_GIVEN_ARRANGEMENT_BONUS = (MIN_MARGIN + 3, 1.0)  # on even cubes, which prescribe it, and odd
_MAX_ARRANGEMENT_COUNT = 4096
_MAX_MATCHING_COUNT = 60


class Classification(NamedTuple):
    colours: Indices  # of each facelet
    stickers: Indices  # the index of each facelet's sample
    margins: Floats
    is_consistent: bool  # false if the samples are far from every legal cube
    has_conflicts: bool  # whether any sample contradicts the cube
    is_ambiguous: bool  # whether another arrangement of the images gives another cube
    suspect_image: int | None  # an image that contradicts the others


class _Hypothesis(NamedTuple):
    cost: float
    colours: Indices
    stickers: Indices


def classify_samples(samples: Floats, scheme: Colours) -> Classification:
    """`samples` is the RGB, from 0 to 1, of each [image, sticker]."""
    size = round(samples.shape[1] ** 0.5)
    pooling, fits = build_pooling_weights(samples), []
    models = {
        model.compute_costs().argmin(axis=2).tobytes(): model
        for model in iter_colour_models(samples, scheme)
    }
    for model in models.values():
        first = _rank_arrangements(model, pooling, size)[0]
        memberships = np.eye(6)[first.colours[np.argsort(first.stickers)]].reshape(6, -1, 6)
        refitted = model.refit(memberships).remove_shading(memberships).refit(memberships)
        fits.append((refitted, _rank_arrangements(refitted, pooling, size)))
    model, (best, *alternatives) = min(fits, key=lambda fit: fit[1][0].cost)
    rotation = choose_orientation(best.stickers, best.colours, size)
    colours, stickers = best.colours[rotation], best.stickers[rotation]

    costs = (pooling @ model.compute_costs()).reshape(-1, 6)[stickers]
    margins = compute_margins(costs, colours, size)
    is_ambiguous = False
    for alternative in [*alternatives, *(hypotheses[0] for _, hypotheses in fits)]:
        is_different = alternative.colours[get_orientations(size)] != colours
        differences = is_different[is_different.sum(axis=1).argmin()]
        margins[differences] = np.minimum(margins[differences], alternative.cost - best.cost)
        is_close = bool(differences.any()) and alternative.cost - best.cost < MIN_MARGIN
        is_ambiguous |= is_close and not np.array_equal(alternative.stickers, best.stickers)

    # The pieces may determine a hidden sticker, but must not overrule a visible one.
    chosen_costs, images = costs[np.arange(len(costs)), colours], stickers // size**2
    is_conflict = chosen_costs - costs.min(axis=1) > _MAX_CONFLICT
    misfits = np.bincount(images, np.maximum(is_conflict, 0.6 * model.find_outliers(chosen_costs)))
    suspect_image = int(misfits.argmax()) if misfits.max() > 0.6 * size else None
    if suspect_image is not None:  # its grid is probably misplaced: disregard its colours
        is_suspect = images == suspect_image
        others = compute_margins(np.where(is_suspect[:, None], 0, costs), colours, size)
        margins = np.minimum(margins, np.where(is_suspect, 0, others))
        misfits[suspect_image] = 0
    margins[is_conflict] = 0
    if is_conflict.sum() > 1:  # the model has failed somewhere, so trust it less
        margins /= 2
    is_consistent = bool(misfits.sum() <= 1 + len(costs) / 30) and _has_expected_pigments(model)
    if not is_consistent:
        margins = np.minimum(margins, 0)
    has_conflicts = bool(is_conflict.any()) or not is_consistent
    return Classification(
        colours, stickers, margins, is_consistent, has_conflicts, is_ambiguous, suspect_image
    )


def _rank_arrangements(model: ColourModel, pooling: Floats, size: int) -> list[_Hypothesis]:
    """Return the best legal cube of each arrangement that can compete, best first."""
    costs = (pooling @ model.compute_costs()).reshape(-1, 6)
    labels, given = costs.argmin(axis=1), np.arange(len(costs))
    cost, colours = match_pieces(costs, size)
    hypotheses = [_Hypothesis(cost - _GIVEN_ARRANGEMENT_BONUS[size % 2], colours, given)]
    visited = {labels.tobytes()}  # a symmetric face looks the same in several rotations
    for bound, stickers in iter_arrangements(costs, size, _MAX_ARRANGEMENT_COUNT):
        best_cost = min(hypothesis.cost for hypothesis in hypotheses)
        if bound > best_cost + MIN_MARGIN or len(hypotheses) == _MAX_MATCHING_COUNT:
            break
        if (key := labels[stickers].tobytes()) not in visited:
            raise_if_cancelled()
            visited.add(key)
            hypotheses.append(_Hypothesis(*match_pieces(costs[stickers], size), stickers))
    hypotheses.sort(key=lambda hypothesis: hypothesis.cost)
    return [each._replace(cost=each.cost + model.prior_cost) for each in hypotheses]


def _has_expected_pigments(model: ColourModel) -> bool:
    """With red and orange exchanged, a mirror image or another scheme would look legal."""
    distances = np.square(model.pigments[:, None] - model.nominal_pigments).sum(axis=2)
    return bool((solve_assignment(distances) == np.arange(6)).all())

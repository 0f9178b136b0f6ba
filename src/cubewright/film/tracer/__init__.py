"""The ray tracer. Rays go in batches through short loops without branches, which LLVM vectorises.

`scene` builds the kernels' input, `solids` intersects rays, `surface` computes normals and colours,
`light` the lighting, `cube_layer` and `floor` shade pixels, `sampling` chooses the cube's pixels,
`composite` merges the layers, and `passes` runs them in order.
"""

from cubewright.film.tracer.composite import Frame, Layer
from cubewright.film.tracer.passes import render_pose
from cubewright.film.tracer.scene import View

__all__ = ["Frame", "Layer", "View", "render_pose"]

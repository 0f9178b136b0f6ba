"""The OLL and PLL cases."""

from fastapi import APIRouter
from pydantic import BaseModel, Field

from cubewright.app.schemas import ColourScheme
from cubewright.cases import OLL, PLL
from cubewright.cube import Colours

router = APIRouter(prefix="/api/cases", tags=["methods"])


class LastLayerCase(BaseModel):
    id: str = Field(description='Such as "OLL 27" or "PLL T".')
    kind: str
    name: str
    group: str
    algorithm: str
    facelets: str = Field(description="The case, on top of a cube that has white down.")


@router.get("")
def list_cases(colours: ColourScheme = "western") -> list[LastLayerCase]:
    """The 57 OLL cases by number, then the 21 PLL cases by letter."""
    scheme = Colours.read(colours)
    return [
        LastLayerCase(
            id=case.id,
            kind=case.kind,
            name=case.name,
            group=case.group,
            algorithm=case.notation,
            facelets=case.with_white_down(scheme).facelets,
        )
        for case in OLL + PLL
    ]

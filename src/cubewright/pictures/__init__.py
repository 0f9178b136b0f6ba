"""Diagrams of a cube, for terminals, pages and print."""

from cubewright.cube.orientation import case_solved_by
lazy from cubewright.pictures.diagrams import Diagram, draw
lazy from cubewright.pictures.sheets import Sheet, scramble_sheet

__all__ = ["Diagram", "Sheet", "case_solved_by", "draw", "scramble_sheet"]

"""The words by which lessons are classed."""

from typing import Literal

Kind = Literal["fast-path", "recipe", "fix", "dead-end", "auth", "landmark", "fact"]
Origin = Literal["agent", "inferred", "person"]
Standing = Literal["served", "held", "retired"]

EVERY_SITE = "*"

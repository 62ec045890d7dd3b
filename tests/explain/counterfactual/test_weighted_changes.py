"""Counterfactuals and what-ifs of weighted rules."""

import itertools
import math
import random

import pytest
from support.counterfactuals import (
    ATTRIBUTES,
    BACKGROUND,
    CONDITIONS,
    THINGS,
    check_against_brute_force,
    random_bodies,
)

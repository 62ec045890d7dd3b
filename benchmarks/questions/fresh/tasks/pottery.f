food_safe(vase).
food_safe(mug).
food_safe(teapot).
food_safe(beaker).
food_safe(ramekin).
food_safe(goblet).

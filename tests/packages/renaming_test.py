"""The amalgamator's renaming, on the kinds of code that the library may come to have."""

import unittest

from renaming import rename

TABLE = {"speed": "a__speed", "tile": "a__tile"}


class Renaming(unittest.TestCase):
    def check(self, marked, **options):
        """Each name that must change is marked with an @."""
        self.assertEqual(rename(marked.replace("@", ""), TABLE, **options), marked.replace("@", "a__"))

    def test_functions_variables_and_types_change(self):
        self.check("static @tile @speed(struct @tile *t) { return (@tile){@speed(t), speedy, 1e5}; }")

    def test_members_do_not(self):
        self.check("x = (car){.speed = @speed(c->speed, d.speed)} + offsetof(@tile, speed);")
        self.check("struct @tile { @tile *tile, speed[@speed]; int (*speed)(@tile t); union { int speed : 3; }; };")

    def test_text_and_comments_do_not(self):
        self.check('puts("speed \\" speed"); /* speed\n tile */ c = \'"\'; @speed(); // speed\n#include <speed.h>')

    def test_a_macros_parameters_do_not(self):
        self.check("#define GET(speed) \\\n    (@tile.speed + speed)\nint x = @speed;")

    def test_a_row_keeps_its_stem(self):
        self.check('NUMBER(speed, "speed", @tile)', is_table=True)


unittest.main()

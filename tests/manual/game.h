/* What the manual's C takes for granted. Nothing is linked, so nothing is defined. */
#include <stdio.h>
#include <stdlib.h>

#include "maniple/maniple.h"

extern maniple_terrain* level;
extern maniple_world* world;

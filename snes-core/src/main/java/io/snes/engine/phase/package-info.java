/** The phases of a search. Each hands out points, and returns the next phase. Internal. */
@NullMarked
package io.snes.engine.phase;

import org.jspecify.annotations.NullMarked;

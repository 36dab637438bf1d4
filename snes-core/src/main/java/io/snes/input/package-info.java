/** Refusals of bad input. Internal. */
@NullMarked
package io.snes.input;

import org.jspecify.annotations.NullMarked;

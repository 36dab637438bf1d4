/** The classic and accelerated modes, which learn a scale for each coordinate. Internal. */
@NullMarked
package io.snes.distribution.diagonal;

import org.jspecify.annotations.NullMarked;

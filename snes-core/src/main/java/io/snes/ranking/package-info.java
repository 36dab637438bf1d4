/** From fitness values to utilities, and the best point. Internal. */
@NullMarked
package io.snes.ranking;

import org.jspecify.annotations.NullMarked;

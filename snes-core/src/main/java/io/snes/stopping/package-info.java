/** When a descent is over, and whether that is true. Internal. */
@NullMarked
package io.snes.stopping;

import org.jspecify.annotations.NullMarked;

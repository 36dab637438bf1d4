/** From a sample to the user's point. Internal. */
@NullMarked
package io.snes.space;

import org.jspecify.annotations.NullMarked;

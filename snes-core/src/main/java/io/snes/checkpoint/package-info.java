/** Checkpoint files, and the words that each owner of state writes to them. Internal. */
@NullMarked
package io.snes.checkpoint;

import org.jspecify.annotations.NullMarked;

/** One call of the user's program: starting it, reading its answer and ending it. */
@NullMarked
package io.snes.cli.process;

import org.jspecify.annotations.NullMarked;

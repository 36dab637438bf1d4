/** The commands that tune a program, and their loop. */
@NullMarked
package io.snes.cli.tune;

import org.jspecify.annotations.NullMarked;

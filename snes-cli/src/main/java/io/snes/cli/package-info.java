/** The command line that tunes a program. */
@NullMarked
package io.snes.cli;

import org.jspecify.annotations.NullMarked;

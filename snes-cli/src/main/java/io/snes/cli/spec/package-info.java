/** What the user asks for: variables, constraints, the command and the limits. */
@NullMarked
package io.snes.cli.spec;

import org.jspecify.annotations.NullMarked;

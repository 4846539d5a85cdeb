package org.jopt.core.passes.promote;

import org.jopt.core.ir.Instruction;
import org.jspecify.annotations.Nullable;

/** Why a slot must stay in memory. */
record Obstacle(String reason, @Nullable Instruction blame) {}

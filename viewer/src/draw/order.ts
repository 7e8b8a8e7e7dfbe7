/** What is drawn after what. Ghosts come before bodies, so that only the level makes a ghost of one. */
export const DRAW_ORDER = { level: 0, capCount: 1, cap: 2, ghosts: 3, bodies: 4 } as const;

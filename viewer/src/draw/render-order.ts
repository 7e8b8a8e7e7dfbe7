/** What is drawn after what. Ghosts come before bodies, so that a body shows as a ghost behind the level and not behind other bodies. */
export const DRAW_ORDER = { level: 0, capCount: 1, cap: 2, ghosts: 3, bodies: 4 } as const;

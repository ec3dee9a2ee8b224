/* Turns the levels of a dial's two contacts into detents. A bouncing contact steps to and fro, and so cancels out. */
#ifndef QUADRATURE_H
#define QUADRATURE_H

enum { QUADRATURE_EDGES = 4 };

typedef struct {
    unsigned phase;
    int edges;
} Quadrature;

/* Gray code of two bits is its own inverse: this maps levels to a phase, and a phase to levels. */
static inline unsigned quadrature_gray(unsigned bits) { return (bits & 3) ^ (bits & 3) >> 1; }

static inline Quadrature quadrature_at_rest(unsigned levels) { return (Quadrature){quadrature_gray(levels), 0}; }

/* Returns 1 when a clockwise detent is complete, -1 for the other way, or else 0. */
static inline int quadrature_decode(Quadrature *dial, unsigned levels)
{
    unsigned phase = quadrature_gray(levels);
    unsigned moved = (phase - dial->phase) % QUADRATURE_EDGES;
    dial->phase = phase;
    dial->edges += (moved == 1) - (moved == QUADRATURE_EDGES - 1);
    int detent = dial->edges / QUADRATURE_EDGES;
    dial->edges %= QUADRATURE_EDGES;
    return detent;
}

#endif

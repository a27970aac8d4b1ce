/* Sizes and constants of the viscous-flux workload. */
enum {
  NI = 599,
  NJ = 255,
  NK = 59,
  METRICS = 10,
  GRADIENTS = 15,
  PRIMITIVES = 5,
  FLUXES = 12,
  EQUATIONS = 4
};
#define CELLS ((size_t)NI * NJ * NK)
#define GAS 0.35
#define REYNOLDS 1600.0
#define SUTHERLAND 0.4
#define CONDUCTION 4.9

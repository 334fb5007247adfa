// The scalar baseline: the tank arena as tuned plain C, one game at a time, trained by the paper's
// 1+1 strategy. It is here to be timed against; the product takes no code from it.
//   cargo bench --no-default-features --bench tanks
#include <math.h>
#include <stdint.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <time.h>

enum { SIDE = 600, RADIUS = 12, RAY = 60, SEE = 120, BLOCK_LO = 225, BLOCK_HI = 375, MAX_WEIGHTS = 27 };
enum { GOAL_BEARING, GOAL_DISTANCE, RAY_LEFT, RAY_AHEAD, RAY_RIGHT, SHELL_BEARING, SHELL_NEARNESS, SHELL_MISS,
       ENEMY_BEARING, ENEMY_DISTANCE, ENEMY_AIM, SENSES };
enum { DUCK, LAZY, RANDOM, TURRET, HUNTER, SNIPER };

typedef struct { int first_sense, inputs, outputs; float w[MAX_WEIGHTS]; } Layer;
typedef struct { float x, y, u, v; int flying; } Shell;
typedef struct { float x, y, u, v; int health, reload, grace, kind, move, turn; Shell shells[3]; } Tank;
typedef struct { int duel, block, enemies; } Stage;

static uint64_t state, steps;
static float uniform(float lo, float hi) {
  uint64_t z = state += 0x9E3779B97F4A7C15u;
  z = (z ^ z >> 30) * 0xBF58476D1CE4E5B9u;
  z = (z ^ z >> 27) * 0x94D049BB133111EBu;
  return lo + (hi - lo) * ((z ^ z >> 31) >> 40) / 16777216.f;
}
static float normal(void) { return sqrtf(-2 * logf(uniform(1e-7f, 1))) * cosf(uniform(0, 6.2831853f)); }
static float clamp(float x, float limit) { return fmaxf(-limit, fminf(limit, x)); }
static float squash(float x) {
  x = clamp(x, 4.97f);
  float s = x * x;
  return x * (135135 + s * (17325 + s * (378 + s))) / (135135 + s * (62370 + s * (3150 + s * 28)));
}
static float bearing(const Tank *t, float dx, float dy) {
  float side = t->u * dy - t->v * dx, ahead = t->u * dx + t->v * dy, a = fabsf(ahead), b = fabsf(side);
  float q = fminf(a, b) / fmaxf(fmaxf(a, b), 1e-9f), s = q * q;
  float r = q * (.31830f + s * (-.10514f + s * (.05734f + s * (-.02710f + s * .00663f))));
  if (b > a) r = .5f - r;
  return copysignf(ahead < 0 ? 1 - r : r, side);
}
static float ray(const Tank *t, float c, float s) {
  float ix = 1 / (t->u * c - t->v * s + 1e-12f), iy = 1 / (t->v * c + t->u * s + 1e-12f);
  float d = fminf(fmaxf((RADIUS - t->x) * ix, (SIDE - RADIUS - t->x) * ix), fmaxf((RADIUS - t->y) * iy, (SIDE - RADIUS - t->y) * iy));
  float x0 = (BLOCK_LO - RADIUS - t->x) * ix, x1 = (BLOCK_HI + RADIUS - t->x) * ix;
  float y0 = (BLOCK_LO - RADIUS - t->y) * iy, y1 = (BLOCK_HI + RADIUS - t->y) * iy;
  float in = fmaxf(fminf(x0, x1), fminf(y0, y1)), out = fminf(fmaxf(x0, x1), fmaxf(y0, y1));
  if (in <= out && out > 0) d = fminf(d, fmaxf(in, 0));
  return fmaxf(1 - d / RAY, 0);
}
static Tank place(float x0, float x1, float y0, float y1, int kind) {
  float heading = (int)uniform(0, 90) * .06981317f;
  return (Tank){.x = uniform(x0, x1), .y = uniform(y0, y1), .u = cosf(heading), .v = sinf(heading), .health = 4, .kind = kind};
}

static void sense(const Tank *t, Stage stage, float gx, float gy, float *in) {
  float dx = (stage.duel ? t[1].x : gx) - t->x, dy = (stage.duel ? t[1].y : gy) - t->y;
  float *target = in + (stage.duel ? ENEMY_BEARING : GOAL_BEARING);
  target[0] = bearing(t, dx, dy), target[1] = sqrtf(dx * dx + dy * dy) / 848.53f;
  if (stage.duel) { in[ENEMY_AIM] = bearing(t + 1, -dx, -dy); return; }
  if (stage.block) in[RAY_LEFT] = ray(t, .8660254f, -.5f), in[RAY_AHEAD] = ray(t, 1, 0), in[RAY_RIGHT] = ray(t, .8660254f, .5f);
  float nearest = SEE * SEE;
  for (int j = 1; j <= stage.enemies; j++)
    for (const Shell *s = t[j].shells; s < t[j].shells + 3; s++) {
      if (!s->flying) continue;
      dx = s->x - t->x, dy = s->y - t->y;
      float d = dx * dx + dy * dy, miss = s->u * dy - s->v * dx;
      if (d >= nearest || dx * s->u + dy * s->v >= 0 || fabsf(miss) >= 3 * RADIUS) continue;
      nearest = d;
      in[SHELL_BEARING] = bearing(t, dx, dy), in[SHELL_NEARNESS] = 1 - sqrtf(d) / SEE, in[SHELL_MISS] = miss / (3 * RADIUS);
    }
}
static void propose(const Layer *layer, const float *senses, int *command) {
  const float *in = senses + layer->first_sense, *w = layer->w;
  float a[3] = {0}, b[3] = {0};
  int awake = 0;
  for (int i = 0; i < layer->inputs; i++) awake |= in[i] != 0;
  if (!awake) return;
  for (int i = 0; i < layer->inputs; i++) for (int j = 0; j < 3; j++) a[j] += in[i] * *w++;
  for (int i = 0; i < 3; i++) { float h = squash(a[i]); for (int j = 0; j < 3; j++) b[j] += h * *w++; }
  for (int j = 0; j < 3; j++) b[j] = squash(b[j]);
  for (int o = 0; o < layer->outputs; o++, w += 3) {
    float y = b[0] * w[0] + b[1] * w[1] + b[2] * w[2];
    if (fabsf(y) > .01f) command[o] = y > 0 ? 1 : -1;
  }
}
static void script(Tank *t, const Tank *agent, int step, int *command) {
  float dx = agent->x - t->x, dy = agent->y - t->y, d = dx * dx + dy * dy;
  float ahead = t->u * dx + t->v * dy, side = t->u * dy - t->v * dx;
  if (t->kind == DUCK) return;
  if (t->kind == LAZY) { command[0] = command[1] = command[2] = 1; return; }
  if (t->kind == RANDOM) {
    if (!step || uniform(0, 1) < .05f) t->move = (int)uniform(0, 3) - 1, t->turn = (int)uniform(0, 3) - 1;
    command[0] = t->move, command[1] = t->turn, command[2] = 1;
    return;
  }
  command[0] = t->kind == HUNTER ? d > 60 * 60 : t->kind == SNIPER ? -(d < 300 * 300) : 0;
  command[1] = ahead > 0 && fabsf(side) <= ahead * .0349f ? 0 : side > 0 ? 1 : -1;
  command[2] = ahead > 0 && fabsf(side) <= ahead * .0699f;
}
static void act(Tank *tanks, int i, Stage stage, const int *command) {
  Tank *t = tanks + i;
  if (command[1]) { float s = command[1] * .06975647f, u = t->u * .99756405f - t->v * s; t->v = t->v * .99756405f + t->u * s, t->u = u; }
  t->grace--, t->reload--;
  if (command[0]) {
    float x = t->x + 2 * command[0] * t->u, y = t->y + 2 * command[0] * t->v;
    float bx = fmaxf(fmaxf(BLOCK_LO - x, x - BLOCK_HI), 0), by = fmaxf(fmaxf(BLOCK_LO - y, y - BLOCK_HI), 0);
    int blocked = fminf(x, y) < RADIUS || fmaxf(x, y) > SIDE - RADIUS || (stage.block && bx * bx + by * by < RADIUS * RADIUS);
    for (int j = 0; j <= stage.enemies; j++)
      blocked |= j != i && (x - tanks[j].x) * (x - tanks[j].x) + (y - tanks[j].y) * (y - tanks[j].y) < 4 * RADIUS * RADIUS;
    if (!blocked) t->x = x, t->y = y;
    else if (!i && t->grace <= 0) t->health--, t->grace = 25;
  }
  if (command[2] <= 0 || t->reload > 0) return;
  t->reload = i && stage.duel ? 100 : 50;
  for (Shell *s = t->shells; s < t->shells + 3; s++)
    if (!s->flying) { *s = (Shell){t->x + RADIUS * t->u, t->y + RADIUS * t->v, t->u, t->v, 1}; break; }
}
static void fly(Tank *owner, Tank *victim, Stage stage) {
  for (Shell *s = owner->shells; s < owner->shells + 3; s++) {
    if (!s->flying) continue;
    s->x += 6 * s->u, s->y += 6 * s->v;
    float dx = s->x - victim->x, dy = s->y - victim->y, lo = fminf(s->x, s->y), hi = fmaxf(s->x, s->y);
    int hit = dx * dx + dy * dy < RADIUS * RADIUS;
    victim->health -= hit;
    s->flying = !(hit || lo < 0 || hi > SIDE || (stage.block && lo > BLOCK_LO && hi < BLOCK_HI));
  }
}
static float play(const Layer *brain, int layers, Stage stage, int field, int game) {
  Tank t[3];
  float gx = uniform(480, 560), gy = uniform(480, 560);
  if (field) t[0] = place(40, 160, 40, 160, 0), t[1] = place(540, 580, 340, 400, TURRET), t[2] = place(340, 400, 540, 580, TURRET);
  else do t[0] = place(30, 570, 30, 570, 0), t[1] = place(30, 570, 30, 570, game % 6), gx = t[1].x, gy = t[1].y;
    while (hypotf(t[0].x - gx, t[0].y - gy) < 100);
  for (int step = 0;; step++) {
    float in[SENSES] = {0};
    int command[3][3] = {{0}};
    sense(t, stage, gx, gy, in);
    for (int k = 0; k < layers; k++) propose(brain + k, in, command[0]);
    for (int j = 1; j <= stage.enemies; j++) script(t + j, t, step, command[j]);
    for (int j = 0; j <= stage.enemies; j++) act(t, j, stage, command[j]);
    for (int j = !stage.duel; j <= stage.enemies; j++) fly(t + j, t + !j, stage);
    int dead = t->health <= 0, done = stage.duel ? t[1].health <= 0 : (gx - t->x) * (gx - t->x) + (gy - t->y) * (gy - t->y) < 400;
    if (!dead && !done && step < 999) continue;
    steps += step + 1;
    float time = (step + 1) / 1000.f, health = fmaxf(t->health, 0);
    if (!stage.duel) return .8f * (done && !dead ? 1 - time : 0) + .2f * health / 4;
    return .8f * (done == dead ? .5f : done ? 1 - time / 2 : time / 2) + .2f * (health + 4 - fmaxf(t[1].health, 0)) / 8;
  }
}
static float score(const Layer *brain, int layers, Stage stage, int games) {
  float sum = 0;
  for (int game = 0; game < games; game++) sum += play(brain, layers, stage, stage.block, game);
  return sum / games;
}

int main(int argc, char **argv) {
  if (argc != 3) return fputs("usage: tanks-c waypoint|gauntlet|duel SEED\n", stderr), 2;
  int duel = !strcmp(argv[1], "duel"), layers = strcmp(argv[1], "gauntlet") ? 1 : 3;
  Layer brain[] = {{duel ? ENEMY_BEARING : GOAL_BEARING, 2 + duel, 2 + duel, {0}}, {RAY_LEFT, 3, 2, {0}}, {SHELL_BEARING, 3, 2, {0}}};
  Stage stages[] = {{duel, 0, duel}, {0, 1, 0}, {0, 1, 2}};
  state = strtoull(argv[2], 0, 10) * 0xD1342543DE82EF95u;
  clock_t start = clock();
  float best = 0;
  for (int k = 0; k < layers; k++) {
    int weights = 3 * brain[k].inputs + 9 + 3 * brain[k].outputs;
    for (int i = 0; i < weights; i++) brain[k].w[i] = uniform(-1, 1);
    best = score(brain, k + 1, stages[k], 50);
    for (int mutation = 0; mutation < 5000 / layers; mutation++) {
      Layer parent = brain[k];
      for (int i = 0, sure = uniform(0, weights); i < weights; i++)
        if (i == sure || uniform(0, 1) < .2f) brain[k].w[i] = clamp(parent.w[i] + normal(), 5);
      float fitness = score(brain, k + 1, stages[k], 50);
      if (fitness >= best) best = fitness; else brain[k] = parent;
    }
  }
  double seconds = (double)(clock() - start) / CLOCKS_PER_SEC, rate = steps / seconds;
  printf("{\"seconds\": %.2f, \"steps_per_second\": %.0f, \"training_fitness\": %.4f, \"fresh_fitness\": %.4f}\n",
         seconds, rate, best, score(brain, layers, stages[layers - 1], 3000));
}

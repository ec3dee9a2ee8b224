/* Turns and shots. Both consoles work out every result, and leave each beat together. */
#include "game.h"

enum { AIM_MS = 5000, THINK_MS = 700, FLASH_MS = 700, QUICK_LAUNCH_MS = 350, QUICK_RESULT_MS = 600 };

static Fleet *target(void) { return &g.fleet[!g.shooter]; }

static void begin_turn(int shooter)
{
    enter(TURN);
    g.shooter = shooter;
    g.calls = 0;
    if (g.solo && shooter == THEM)
        g.timer = hal_now() + THINK_MS;
}

void battle_begin(void)
{
    for (int cell = 0; cell < CELLS; cell++)
        g.lead[cell] = false;
    begin_turn(g.host ? ME : THEM);
}

int volley_size(void)
{
    int open = 0, shots = g.rules & SALVO ? afloat(&g.fleet[g.shooter]) : 1;
    for (int cell = 0; cell < CELLS; cell++)
        open += on_board(cell) && !target()->mark[cell];
    return shots < open ? shots : open;
}

bool called(int cell)
{
    for (int i = 0; i < g.calls; i++)
        if (g.call[i] == cell)
            return true;
    return false;
}

static void launch(void)
{
    enter(LAUNCH);
    g.shown = g.hits = 0;
    g.timer = hal_now() + play("launch", QUICK_LAUNCH_MS);
}

static void strike(int cell)
{
    Fleet *fleet = target();
    int ship = fleet->at[cell] - 1;
    bool whole = false;
    fleet->mark[cell] = HIT;
    g.lit[cell] = true;
    g.hits++;
    for (int i = 0; i < CELLS; i++)
        whole |= fleet->at[i] == ship + 1 && !fleet->mark[i];
    if ((!whole || g.rules & ONE_HIT) && !(fleet->sunk >> ship & 1)) {
        fleet->sunk |= (uint8_t)(1 << ship);
        if (g.rules & ANNOUNCE)
            g.sank = ship;
    }
    for (int i = 0; i < CELLS && g.sank != NONE; i++) {
        if (fleet->at[i] == ship + 1) {
            fleet->mark[i] = HIT;
            g.lit[i] = true;
        }
    }
    if (g.solo && g.shooter == THEM)
        computer_learn(cell, g.sank == NONE ? 0 : SHIP_LENGTH[ship]);
}

/* A volley builds to its climax: all the misses in one splash, then each hit by itself. */
static bool show_next(void)
{
    Fleet *fleet = target();
    g.outcome = UNTRIED;
    g.sank = NONE;
    for (int cell = 0; cell < CELLS; cell++) {
        g.lit[cell] = called(cell) && !fleet->at[cell] && !fleet->mark[cell];
        if (g.lit[cell])
            g.outcome = fleet->mark[cell] = MISS;
    }
    while (!g.outcome && g.shown < g.calls) {
        int cell = g.call[g.shown++];
        if (!fleet->mark[cell]) {
            strike(cell);
            g.outcome = HIT;
        }
    }
    if (!g.outcome)
        return false;
    enter(RESULT);
    const char *clip = g.outcome == MISS ? "splash" : g.sank == NONE ? "explosion" : "sinking";
    g.timer = hal_now() + play(clip, QUICK_RESULT_MS);
    return true;
}

static void advance(void)
{
    if (g.timer != HAL_NEVER || (!g.solo && g.their_beats < g.beats))
        return;
    if (!afloat(target())) {
        enter(OVER);
        play(g.shooter == ME ? "victory" : "defeat", 0);
    } else if (!show_next()) {
        begin_turn(g.rules & AGAIN && g.hits ? g.shooter : !g.shooter);
    }
}

void battle_timer(void)
{
    if (g.phase != TURN) {
        g.beats++;
        if (!g.solo)
            link_send(MSG_BEAT, NULL, 0);
        advance();
    } else if (g.shooter == ME) {
        g.aim = NONE;
    } else {
        while (g.calls < volley_size()) {
            int cell = computer_choose();
            g.call[g.calls++] = (uint8_t)cell;
        }
        launch();
    }
}

void battle_key(int key)
{
    if (g.shooter != ME)
        return;
    int aim = g.aim;
    enter(TURN); /* any press drops the aim and the last notice */
    if (key == aim) {
        g.call[g.calls++] = (uint8_t)key;
        if (g.calls < volley_size()) {
            play("tick", 0);
            return;
        }
        if (!g.solo)
            link_send(MSG_SHOTS, g.call, g.calls);
        launch();
    } else if (aim != NONE || !on_board(key)) {
        return;
    } else if (target()->mark[key] || called(key)) {
        g.flash = key;
        notify("ALREADY FIRED", FLASH_MS);
        play("refuse", 0);
    } else {
        g.aim = key;
        g.timer = hal_now() + AIM_MS;
        play("aim", 0);
    }
}

void battle_message(int type, const uint8_t *data, int count)
{
    if (type == MSG_BEAT) {
        g.their_beats++;
        if (g.phase == LAUNCH || g.phase == RESULT)
            advance();
    } else if (g.phase == TURN && g.shooter == THEM && count == volley_size()) {
        for (int i = 0; i < count; i++) {
            if (!on_board(data[i]))
                return;
            g.call[i] = data[i];
        }
        g.calls = count;
        launch();
    }
}

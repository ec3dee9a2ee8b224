/* Turns and shots. Both consoles hold both fleets and play out each volley alike. */
#include "console.h"

enum { AIM_MS = 5000, FLASH_MS = 300, THINK_MS = 1000, QUICK_THINK_MS = 300 };
static const Pace quick = {{450, 450, 700, 350}};

static Sea *target(void) { return game.my_turn ? &game.theirs : &game.mine; }

int shots_allowed(void)
{
    int open = 0, shots = rule(SALVO) ? sea_afloat(game.my_turn ? &game.mine : &game.theirs) : 1;
    for (int cell = 0; cell < CELLS; cell++)
        open += on_board(cell) && !target()->fired[cell];
    return shots < open ? shots : open;
}

static void begin_turn(bool mine)
{
    game.my_turn = mine;
    game.volley.count = 0;
    clear_marks();
    enter(TURN);
    if (con.solo && !mine)
        con.due = hal_now() + (con.volume ? THINK_MS : QUICK_THINK_MS);
}

static void launch(int shot)
{
    game.shot = shot;
    game.flash = NONE;
    notice("", "");
    enter(LAUNCH);
    con.due = hal_now() + game.volley.pace.ms[CLIP_LAUNCH];
    play_paced(CLIP_LAUNCH);
}

static void call_shot(int cell)
{
    game.marked[cell] = true;
    game.volley.cell[game.volley.count++] = cell;
    if (game.volley.count < shots_allowed())
        return;
    /* The longer sound sets the pace, so that the consoles keep in step and neither is cut short. */
    Pace own = own_pace();
    for (int clip = 0; clip < PACED_CLIPS; clip++) {
        uint32_t ms = own.ms[clip] > con.their_pace.ms[clip] ? own.ms[clip] : con.their_pace.ms[clip];
        game.volley.pace.ms[clip] = ms ? ms : quick.ms[clip];
    }
    if (con.linked)
        link_send(MSG_VOLLEY, &game.volley, offsetof(Volley, cell) + SHIPS);
    launch(0);
}

static void land(void)
{
    int cell = game.volley.cell[game.shot];
    game.marked[cell] = false;
    game.result = sea_fire(target(), cell);
    if (game.result == SUNK)
        notice(game.my_turn ? "YOU SANK THEIR " : "THEY SANK YOUR ", ship_name[target()->ship[cell] - 1]);
    else
        notice(game.my_turn ? "YOU " : "THEY ", game.result == HIT ? "HIT!" : "MISSED.");
    enter(IMPACT);
    con.due = hal_now() + game.volley.pace.ms[game.result];
    con.notice_until = con.due + LINGER_MS;
    play_paced(game.result);
}

static void after_impact(void)
{
    if (!sea_afloat(target())) {
        clear_marks();
        enter(OVER);
        con.due = hal_now() + REVEAL_MS;
        play(game.my_turn ? "fanfare" : "dirge");
    } else if (game.shot + 1 < game.volley.count) {
        launch(game.shot + 1);
    } else {
        bool again = rule(AGAIN) && game.result != MISS;
        begin_turn(again ? game.my_turn : !game.my_turn);
    }
}

static void time_up(void)
{
    if (con.phase == LAUNCH) {
        land();
    } else if (con.phase == IMPACT) {
        after_impact();
    } else if (con.phase == OVER) {
        game.showing_mine = !game.showing_mine;
        con.due = hal_now() + REVEAL_MS;
    } else {
        while (con.phase == TURN)
            call_shot(computer_pick(&game.mine, game.marked));
    }
}

void battle_poll(void)
{
    if (hal_now() >= game.aim_until || con.phase != TURN)
        game.aim = NONE;
    if (hal_now() >= game.flash_until)
        game.flash = NONE;
    if (con.phase == STAND_BY && game.their_fleet_in)
        begin_turn(con.host);
    if (hal_now() >= con.due)
        time_up();
    if (con.phase == TURN && !game.my_turn && game.volley_waiting) {
        game.volley_waiting = false;
        game.volley = game.incoming;
        launch(0);
    }
}

void battle_cell(int cell)
{
    if (game.aim != NONE) {
        bool same = cell == game.aim;
        game.aim = NONE;
        if (same)
            call_shot(cell);
    } else if (!on_board(cell)) {
        return;
    } else if (game.theirs.fired[cell] || game.marked[cell]) {
        game.flash = cell;
        game.flash_until = hal_now() + FLASH_MS;
        notice("ALREADY FIRED", "");
        play("buzz");
    } else {
        game.aim = cell;
        game.aim_until = hal_now() + AIM_MS;
        play("beep");
    }
}

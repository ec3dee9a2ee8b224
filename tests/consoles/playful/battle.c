/* Taking turns. Both consoles hold both fleets and work out every shot, so only the target has to travel. */
#include "duck.h"
#include "link.h"
#include "toy.h"

enum { AIM_MS = 5000, AIM_BLINK = 600, FLIGHT_BLINK = 140, RESULT_BLINK = 260, FLASH_BLINK = 100 };
enum { QUIET_FLIGHT_MS = 350, QUIET_RESULT_MS = 450, QUIET_SINK_MS = 800, QUIET_FLASH_MS = 300 };
enum { THINK_MS = 900, QUIET_THINK_MS = 300, SCOLD_MS = 1500 };

Sea ours, theirs;

static struct Battle {
    bool our_turn, hit;
    int shots; /* by both sides, so far */
    int allowed, called, flown;
    uint8_t volley[SHIPS];
    bool waiting[CELLS]; /* called, but not yet flown */
    int target, wreck, flashed;
    HalTime until, aim_fades, flash_ends, scold_ends;
    const char *news, *news_ship;
} b;

static const Scene AIMING, WATCHING, FLYING, LANDING, CATCHING_UP;

static Sea *under_fire(void) { return b.our_turn ? &theirs : &ours; }
static bool solo(void) { return me.role == SOLO; }

static void turn_begin(bool our_turn)
{
    b.our_turn = our_turn;
    b.allowed = rule(RULE_SALVO) ? sea_afloat(our_turn ? &ours : &theirs) : 1;
    if (b.allowed > sea_untried(under_fire()))
        b.allowed = sea_untried(under_fire());
    b.called = b.flown = 0;
    b.flash_ends = b.scold_ends = 0;
    b.until = hal_now() + (volume ? THINK_MS : QUIET_THINK_MS);
    if (our_turn)
        sound_blip("ding");
    go(our_turn ? &AIMING : &WATCHING);
}

static void call(int cell)
{
    b.volley[b.called++] = cell;
    b.waiting[cell] = true;
}

static void take_off(int cell, uint32_t flight)
{
    b.target = cell;
    b.waiting[cell] = false;
    b.flown++;
    b.shots++;
    b.until = hal_now() + flight;
    go(&FLYING);
}

/* Our own shots and Captain Quack's are timed here. */
static void launch_next(void)
{
    me.flight = sound_show("launch", QUIET_FLIGHT_MS);
    take_off(b.volley[b.flown], me.flight);
    me.target = b.target;
    me.shot = b.shots;
}

static void land(void)
{
    int sunk = sea_strike(under_fire(), b.target);
    b.hit = under_fire()->marks[b.target] == STRUCK;
    b.wreck = rule(RULE_ANNOUNCE) ? sunk : NOWHERE;
    b.news_ship = "";
    if (b.wreck != NOWHERE) {
        b.news = b.our_turn ? "YOU SANK THEIR " : "THEY SANK YOUR ";
        b.news_ship = KINDS[b.wreck].shout;
        b.until = hal_now() + sound_show("glug", QUIET_SINK_MS);
    } else if (b.hit) {
        b.news = b.our_turn ? "Kaboom! You got a hit!" : "Ouch! They got a hit!";
        b.until = hal_now() + sound_show("boom", QUIET_RESULT_MS);
    } else {
        b.news = b.our_turn ? "Sploosh! You missed." : "Phew! They missed.";
        b.until = hal_now() + sound_show("splash", QUIET_RESULT_MS);
    }
    if (solo() && !b.our_turn && b.hit)
        duck_hear_hit(b.target, b.wreck == NOWHERE ? 0 : KINDS[b.wreck].length);
    go(&LANDING);
}

static void carry_on(void)
{
    if (!b.shots)
        turn_begin(b.our_turn);
    else if (!sea_afloat(under_fire()))
        finale_begin(b.our_turn);
    else if (b.flown == b.allowed)
        turn_begin(b.hit && rule(RULE_AGAIN) ? b.our_turn : !b.our_turn);
    else if (b.our_turn || solo())
        launch_next();
    else
        go(&WATCHING);
}

static void show_over(void)
{
    me.shows++;
    go(&CATCHING_UP);
}

void battle_begin(void)
{
    b = (struct Battle){.our_turn = me.role != GUEST, .news = "", .news_ship = ""};
    theirs = (Sea){.fleet = pal.fleet};
    if (solo()) {
        fleet_clear(&theirs.fleet);
        fleet_shuffle(&theirs.fleet);
        duck_reset();
    }
    show_rings(b.our_turn ? "  You go first, captain." : "  The host goes first.", show_over);
}

static void draw_board(const char *prompt)
{
    paint_sea(under_fire(), !b.our_turn);
    for (int cell = 0; b.our_turn && cell < CELLS; cell++)
        if (b.waiting[cell])
            paint(cell, HAL_STEADY(YELLOW));
    say(0, b.our_turn ? "YOUR SHOTS" : "YOUR FLEET");
    say(2, b.news);
    say_more(2, b.news_ship);
    say(4, prompt);
    say_volume(7);
}

static void aiming_tick(void)
{
    if (me.aim != NOWHERE && due(b.aim_fades))
        me.aim = NOWHERE;
}

static void aiming_draw(void)
{
    draw_board(me.aim == NOWHERE ? "Your turn! Pick a square." : "Press it once more to fire!");
    if (rule(RULE_SALVO)) {
        say(5, "Shots left to call: ");
        say_number(5, b.allowed - b.called);
    }
    if (!due(b.scold_ends))
        say(4, "ALREADY FIRED");
    if (!due(b.flash_ends))
        paint(b.flashed, HAL_BLINK(PURPLE, FLASH_BLINK));
    paint(me.aim, HAL_BLINK(YELLOW, AIM_BLINK));
}

static void aiming_key(int cell)
{
    if (me.aim != NOWHERE) {
        bool fire = cell == me.aim;
        me.aim = NOWHERE;
        if (fire)
            call(cell);
        if (b.called == b.allowed)
            launch_next();
        else
            sound_blip(fire ? "ding" : "tick");
    } else if (cell == NOWHERE) {
        return;
    } else if (theirs.marks[cell] != UNTRIED || b.waiting[cell]) {
        b.flashed = cell;
        b.flash_ends = hal_now() + sound_show("oops", QUIET_FLASH_MS);
        b.scold_ends = hal_now() + SCOLD_MS;
    } else {
        me.aim = cell;
        b.aim_fades = hal_now() + AIM_MS;
        b.flash_ends = b.scold_ends = 0;
        sound_blip("tick");
    }
}

static void aiming_push(void)
{
    if (me.aim == NOWHERE)
        title_ask_to_leave();
    me.aim = NOWHERE;
}

static void watching_tick(void)
{
    if (solo() && due(b.until)) {
        while (b.called < b.allowed)
            call(duck_choose(ours.marks, b.waiting));
        launch_next();
    } else if (!solo() && friend_in_round() && pal.shot == b.shots + 1) {
        /* The shooter sets the pace, so that it lands on both at once. Our whoosh joins in only if it fits. */
        if (hal_clip_length("launch") == pal.flight)
            sound_show("launch", 0);
        take_off(pal.target, pal.flight);
    }
}

static void watching_draw(void)
{
    draw_board(solo() ? "Captain Quack is thinking..." : "Their turn. Hold on to your hat!");
    if (!solo())
        paint(pal.aim, HAL_BLINK(YELLOW, AIM_BLINK));
}

static void flying_tick(void)
{
    if (due(b.until))
        land();
}

static void flying_draw(void)
{
    draw_board(b.our_turn ? "Wheee! Off it goes..." : "Look out! Here it comes...");
    say(2, "");
    paint(b.target, HAL_BLINK(YELLOW, FLIGHT_BLINK));
}

static void landing_tick(void)
{
    if (due(b.until))
        show_over();
}

static void landing_draw(void)
{
    draw_board("");
    paint(b.target, HAL_BLINK(b.hit ? RED : DIM_GREEN, RESULT_BLINK));
    for (int cell = 0; b.wreck != NOWHERE && cell < CELLS; cell++)
        if (fleet_ship_at(&under_fire()->fleet, cell) == b.wreck)
            paint(cell, HAL_BLINK(RED, RESULT_BLINK));
}

/* The two consoles may have different volumes, so the quicker one waits here. */
static void catching_up_tick(void)
{
    if (solo() || (friend_in_round() && pal.shows >= me.shows))
        carry_on();
}

static void catching_up_draw(void) { draw_board("Just a tick..."); }

static const Scene AIMING = {aiming_tick, aiming_draw, aiming_key, volume_turn, aiming_push};
static const Scene WATCHING = {watching_tick, watching_draw, NULL, volume_turn, title_ask_to_leave};
static const Scene FLYING = {.tick = flying_tick, .draw = flying_draw};
static const Scene LANDING = {.tick = landing_tick, .draw = landing_draw};

/* A way out, but only if the wait would be for ever. */
static void catching_up_push(void)
{
    if (friend_lost())
        title_ask_to_leave();
}

static const Scene CATCHING_UP = {.tick = catching_up_tick, .draw = catching_up_draw, .push = catching_up_push};

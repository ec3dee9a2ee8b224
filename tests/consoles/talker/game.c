#include "game.h"

#include "computer.h"
#include "voice.h"

typedef enum {
    ASK_PLAYERS, ASK_MISSION, ASK_CONFIGURATION, ASK_SHIP, ASK_PLANE, ASK_SKILL,
    ASK_ORDERS, ASK_SCANNER, ASK_PATTERN, ASK_TARGET, ASK_RELEASE, OVER
} Stage;

enum { CLASSIC = 1, SALVO, BONUS, ADVANCED };
enum { MAX_TYPED = 4 };

static struct Game {
    Stage stage;
    bool solo, second_panel_on;
    int mission, side, piece, shots;
    Fleet fleets[2];
    Order order;
    int typed[MAX_TYPED], typed_count; /* one more than MAX_TYPED means too many */
} game;

static const char *const awaiting[2] = {"AWAITING ORDERS FROM PLAYER 1", "AWAITING ORDERS FROM PLAYER 2"};

static Fleet *own(void) { return &game.fleets[game.side]; }
static Fleet *enemy(void) { return &game.fleets[!game.side]; }
static bool is_number(int key) { return key >= KEY_1 && key < KEY_1 + COLUMNS; }
static bool is_letter(int key) { return key >= KEY_A && key < KEY_A + ROWS; }

static void say_recon(int plane, const char *rest)
{
    voice_say("RECON ");
    voice_number(plane + 1);
    voice_more(rest);
}

static void say_ship(int ship, const char *rest)
{
    voice_say(ship_names[ship]);
    voice_more(rest);
}

static const char *target_prompt(void)
{
    switch (game.order.kind) {
    case TORPEDO: return "ENTER PATH COORDINATES";
    case SONAR: return "ENTER COORDINATES FOR SONAR SWEEP";
    case GUN: return "BANDIT SIGHTED CLOSING IN AT 5,000 FEET - INPUT COORDINATES";
    default: return "ENTER TARGET COORDINATES";
    }
}

static const char *release_prompt(void)
{
    switch (game.order.kind) {
    case TORPEDO: return "TUBES 1 TO 14 FLOODED - FIRE WHEN READY";
    case GUN: return "LOCKED AND LOADED - FIRE WHEN READY";
    case SURVEY: return game.order.pattern == 1 ? "SURVEILLANCE PATTERN 1 SELECTED" : "SURVEILLANCE PATTERN 2 SELECTED";
    default: return "TARGET CONFIRMED - FIRE WHEN READY";
    }
}

/* Moves to a stage, with nothing typed, and speaks its prompt. */
static void ask(Stage stage)
{
    game.stage = stage;
    game.typed_count = 0;
    switch (stage) {
    case ASK_PLAYERS: voice_say("REMOTE TERMINAL ACTIVATED - INPUT NUMBER OF PLAYERS"); break;
    case ASK_MISSION: voice_say("SATELLITE LINK ESTABLISHED - INPUT GAME OPTION"); break;
    case ASK_CONFIGURATION:
        voice_say(game.side ? "REMOTE TERMINAL ACTIVATED - ENTER FLEET CONFIGURATION, PLAYER 2"
                            : "PLAYER 1, ENTER FLEET CONFIGURATION");
        break;
    case ASK_SHIP:
        say_ship(game.piece, game.piece == CARRIER ? " REPORTING" : " REPORTING, ENTER COORDINATES");
        if (game.piece == CARRIER) {
            voice_say("ENTER COORDINATES, PLAYER ");
            voice_number(game.side + 1);
        }
        break;
    case ASK_PLANE: say_recon(game.piece, " REPORTING - ENTER COORDINATES"); break;
    case ASK_SKILL: voice_say("INPUT SKILL LEVEL"); break;
    case ASK_ORDERS: voice_say(awaiting[game.side]); break;
    case ASK_SCANNER: voice_say("SELECT SUBMARINE OR RECON PLANE"); break;
    case ASK_PATTERN:
        voice_say(game.order.kind == SURVEY ? "ENTER SURVEILLANCE PATTERN" : "ENTER FIRING PATTERN");
        break;
    case ASK_TARGET: voice_say(target_prompt()); break;
    case ASK_RELEASE: voice_say(release_prompt()); break;
    case OVER: break;
    }
}

static void refuse(const char *why)
{
    voice_effect(FX_BUZZ);
    voice_say(why);
    ask(game.stage);
}

static void refuse_key(void) { refuse("INVALID COMMAND"); }
static void refuse_coordinates(void) { refuse("INCORRECT COORDINATES"); }

/* Whether exactly so many letter and number pairs have been typed. */
static bool typed_pairs(int pairs)
{
    if (game.typed_count != 2 * pairs)
        return false;
    for (int i = 0; i < game.typed_count; i += 2)
        if (!is_letter(game.typed[i]) || !is_number(game.typed[i + 1]))
            return false;
    return true;
}

static int typed_cell(int pair)
{
    return (game.typed[2 * pair] - KEY_A) * COLUMNS + game.typed[2 * pair + 1] - KEY_1;
}

/* ---- Turns ---- */

static void begin_turn(int side)
{
    game.side = side;
    game.shots = game.mission == SALVO ? fleet_afloat(own()) : 1;
}

static void finish(void)
{
    if (game.solo && game.side == 1) {
        voice_say("ALLIED FLEET DESTROYED - MISSION FAILED");
        voice_effect(FX_FADE);
    } else {
        voice_say("ENEMY FLEET DESTROYED - CONGRATULATIONS, ADMIRAL");
        voice_effect(FX_FANFARE);
    }
    voice_protect();
    game.side = 0;
    game.stage = OVER;
}

static void settle(const Outcome *outcome)
{
    if (fleet_afloat(enemy()) == 0) {
        finish();
        return;
    }
    if (game.mission == BONUS && outcome->hits)
        game.shots++;
    if (--game.shots == 0) {
        begin_turn(!game.side);
    } else if (game.mission == SALVO && !(game.solo && game.side == 1)) {
        voice_say("");
        voice_number(game.shots);
        voice_more(game.shots == 1 ? " SHOT REMAINING" : " SHOTS REMAINING");
    }
    voice_protect();
    ask(ASK_ORDERS);
}

/* The computer's whole reply is played out at once. The script tells it at a human pace. */
static void carry_out(void)
{
    Outcome outcome;
    order_carry_out(&game.order, own(), enemy(), &outcome);
    if (game.solo)
        computer_overhear(&game.order, &outcome);
    settle(&outcome);
    while (game.solo && game.side == 1) {
        Order order = computer_choose(own(), game.mission == ADVANCED);
        voice_pause(500);
        computer_announce(&order);
        order_carry_out(&order, own(), enemy(), &outcome);
        computer_learn(&order, &outcome);
        settle(&outcome);
    }
}

/* ---- Setting up ---- */

static void begin_battle(void)
{
    voice_effect(FX_KLAXON);
    voice_say("GENERAL QUARTERS, GENERAL QUARTERS, MAN YOUR BATTLE STATIONS");
    voice_more(" - THIS IS NOT A DRILL - REPEAT - THIS IS NOT A DRILL");
    voice_protect();
    begin_turn(0);
    ask(ASK_ORDERS);
}

static void fleet_ready(void)
{
    if (game.solo) {
        ask(ASK_SKILL);
    } else if (game.side == 0) {
        game.side = 1;
        game.second_panel_on = true;
        ask(ASK_CONFIGURATION);
    } else {
        begin_battle();
    }
}

/* The positions are read out, since the player has plastic ships to put there. */
static void deploy_automatically(void)
{
    voice_say("AUTOMATIC CONFIGURATION SELECTED");
    fleet_scatter(own(), game.mission == ADVANCED);
    for (int ship = 0; ship < SHIPS; ship++) {
        say_ship(ship, " STATIONED FROM ");
        voice_cell(own()->bow[ship]);
        voice_more(" TO ");
        voice_cell(own()->stern[ship]);
        voice_pause(800);
    }
    for (int plane = 0; plane < PLANES && game.mission == ADVANCED; plane++) {
        say_recon(plane, " STATIONED AT ");
        voice_cell(own()->planes[plane].cell);
    }
    voice_protect();
    fleet_ready();
}

static void answer_menu(int number)
{
    static const char *const missions[] = {"CLASSIC", "SALVO", "BONUS", "ADVANCED"};
    if (game.stage == ASK_PLAYERS && number <= 2) {
        game.solo = number == 1;
        voice_say(game.solo ? "1 PLAYER MISSION SELECTED" : "2 PLAYER MISSION SELECTED");
        ask(ASK_MISSION);
    } else if (game.stage == ASK_MISSION && number <= ADVANCED) {
        game.mission = number;
        voice_say(missions[number - 1]);
        voice_more(" MISSION SELECTED");
        ask(ASK_CONFIGURATION);
    } else if (game.stage == ASK_CONFIGURATION && number == 1) {
        voice_say("CUSTOM CONFIGURATION SELECTED");
        game.piece = CARRIER;
        ask(ASK_SHIP);
    } else if (game.stage == ASK_CONFIGURATION && number == 2) {
        deploy_automatically();
    } else if (game.stage == ASK_SKILL && number <= 3) {
        voice_say("SKILL LEVEL ");
        voice_number(number);
        voice_more(" SELECTED");
        computer_init(number);
        fleet_scatter(enemy(), game.mission == ADVANCED);
        begin_battle();
    } else if (game.stage == ASK_PATTERN && number <= 2) {
        game.order.pattern = number;
        if (game.order.kind != SURVEY)
            voice_say(number == 1 ? "FIRING PATTERN 1 SELECTED" : "FIRING PATTERN 2 SELECTED");
        ask(game.order.kind == SURVEY ? ASK_RELEASE : ASK_TARGET);
    } else {
        refuse_key();
    }
}

static void enter_ship(void)
{
    if (!typed_pairs(2) || !fleet_place_ship(own(), game.piece, typed_cell(0), typed_cell(1))) {
        refuse_coordinates();
    } else if (++game.piece < SHIPS) {
        ask(ASK_SHIP);
    } else if (game.mission == ADVANCED) {
        game.piece = 0;
        ask(ASK_PLANE);
    } else {
        fleet_ready();
    }
}

static void enter_plane(void)
{
    if (!typed_pairs(1) || !fleet_place_plane(own(), game.piece, typed_cell(0)))
        refuse_coordinates();
    else if (++game.piece < PLANES)
        ask(ASK_PLANE);
    else
        fleet_ready();
}

/* ---- Orders ---- */

static void call_ship(int ship, bool scanning)
{
    static const char *const armed[] = {
        " REPORTING - LAUNCH CODE ACCEPTED - EXOCET MISSILE ARMED",
        " REPORTING - ACTIVE RADAR GUIDANCE SYSTEMS OPERATIVE - TOMAHAWK MISSILE ARMED",
        " REPORTING - TARGET WINDOW ACHIEVED - APACHE MISSILE ARMED",
        " REPORTING - PERISCOPE DEPTH AND STABLE - TORPEDO ARMED",
    };
    if (own()->intact[ship] == 0) {
        say_ship(ship, " SUNK");
        ask(ASK_ORDERS);
    } else if (scanning) {
        game.order.kind = SONAR;
        say_ship(ship, " REPORTING - PERISCOPE DEPTH AND STABLE - SONAR ON-LINE");
        ask(ASK_TARGET);
    } else if (own()->ammo[ship] == 0) {
        voice_say(ship == SUBMARINE ? "TORPEDO UNAVAILABLE" : "MISSILE UNAVAILABLE");
        ask(ASK_ORDERS);
    } else {
        game.order.kind = (OrderKind)ship;
        say_ship(ship, armed[ship]);
        ask(ship == BATTLESHIP ? ASK_TARGET : ASK_PATTERN);
    }
}

static void call_plane(int plane, bool scanning)
{
    unsigned state = own()->planes[plane].state;
    game.order.plane = plane;
    if (state == PLANE_WRECKED || state == PLANE_SHOT_DOWN) {
        say_recon(plane, " DESTROYED");
        ask(ASK_ORDERS);
    } else if (!scanning) {
        game.order.kind = FLIGHT;
        say_recon(plane, " REPORTING");
        ask(ASK_TARGET);
    } else if (state == PLANE_ABOARD) {
        say_recon(plane, " NOT AIRBORNE");
        ask(ASK_ORDERS);
    } else {
        game.order.kind = SURVEY;
        say_recon(plane, " REPORTING - ALTITUDE REACHED - EARLY WARNING SYSTEMS ON LINE");
        ask(ASK_PATTERN);
    }
}

static void call_gun(void)
{
    if (fleet_has_gun(own())) {
        game.order.kind = GUN;
        ask(ASK_TARGET);
    } else {
        voice_say("ANTI-AIRCRAFT GUN DEACTIVATED");
        ask(ASK_ORDERS);
    }
}

static void enter_target(void)
{
    if (!typed_pairs(1)) {
        refuse_coordinates();
        return;
    }
    game.order.cell = typed_cell(0);
    if (!order_well_aimed(&game.order, own()))
        refuse_coordinates();
    else if (game.order.kind <= TORPEDO || game.order.kind == GUN)
        ask(ASK_RELEASE);
    else
        carry_out();
}

static void give_order(int key)
{
    if (key == KEY_FIRE) {
        game.order.kind = SHOT;
        enter_target();
    } else if (game.mission != ADVANCED) {
        refuse_key();
    } else if (key == KEY_SCAN) {
        ask(ASK_SCANNER);
    } else if (key == KEY_GUN) {
        call_gun();
    } else if (key >= KEY_RECON_1) {
        call_plane(key - KEY_RECON_1, false);
    } else {
        call_ship(key, false);
    }
}

/* Takes back the last thing: what is typed, or else the confirmation, or else the choice of weapon. */
static void cancel(void)
{
    if (game.typed_count || game.stage <= ASK_ORDERS)
        ask(game.stage);
    else if (game.stage == ASK_RELEASE)
        ask(game.order.kind == SURVEY ? ASK_PATTERN : ASK_TARGET);
    else
        ask(ASK_ORDERS);
}

static void command(int key)
{
    Stage stage = game.stage;
    int confirm = game.order.kind == SONAR || game.order.kind == SURVEY ? KEY_SCAN : KEY_FIRE;
    if (key == KEY_CANCEL)
        cancel();
    else if (is_number(key))
        answer_menu(key - KEY_1 + 1);
    else if (stage == ASK_ORDERS)
        give_order(key);
    else if (stage == ASK_SHIP && key == KEY_FIRE)
        enter_ship();
    else if (stage == ASK_PLANE && key == KEY_FIRE)
        enter_plane();
    else if (stage == ASK_SCANNER && key == SUBMARINE)
        call_ship(SUBMARINE, true);
    else if (stage == ASK_SCANNER && (key == KEY_RECON_1 || key == KEY_RECON_2))
        call_plane(key - KEY_RECON_1, true);
    else if (stage == ASK_TARGET && key == confirm)
        enter_target();
    else if (stage == ASK_RELEASE && key == confirm)
        carry_out();
    else
        refuse_key();
}

static bool takes_coordinates(void)
{
    return game.stage == ASK_SHIP || game.stage == ASK_PLANE || game.stage == ASK_ORDERS || game.stage == ASK_TARGET;
}

void game_key(int side, int key)
{
    /* Either side may ask again, for a report is often wanted after the turn has passed. */
    if (key == KEY_REPEAT && (side == 0 || game.second_panel_on)) {
        voice_repeat();
        return;
    }
    if (side != game.side || game.stage == OVER || voice_protected())
        return;
    if (takes_coordinates() && (is_letter(key) || is_number(key))) {
        if (game.typed_count < MAX_TYPED)
            game.typed[game.typed_count] = key;
        if (game.typed_count <= MAX_TYPED)
            game.typed_count++;
        voice_click();
        return;
    }
    voice_begin();
    command(key);
}

void game_remind(void) { voice_aside(awaiting[game.side]); }

void game_start(void)
{
    game = (struct Game){0};
    fleet_init(&game.fleets[0]);
    fleet_init(&game.fleets[1]);
    voice_begin();
    ask(ASK_PLAYERS);
}

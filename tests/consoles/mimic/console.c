/* A talking console that is right by the manual in many ways. WAYS picks one of each, as a seed would.
 * Unlike the other consoles here it was written with the rig in sight, to try each way that the judge leaves open. */
#include "debounce.h"
#include "firmware.h"

#ifndef WAYS
#define WAYS 0
#endif

enum {
    GAPS, CLICKS, ECHO, BUSY, STARTS, SKILL_AT, SKILL_FIRE, OPTION, MUDDLE, CANCEL, REPEAT, DEFER, PROMPTS, NAMES,
    OVERHANG, OLD_HITS, DECK_SCAN, REBUKE, OTHER_PAD, OLD_MISS, CHUNKS, RELEASE, IDLE_FROM, BEEPS, COMPUTER, STIR,
    SAME_DECK, BLASTS,
};

static unsigned way(unsigned which, unsigned of)
{
    uint32_t x = (uint32_t)WAYS * 2654435761u + which * 40503u + 12345u;
    for (int i = 0; i < 3; i++)
        x = (x ^ x >> 15) * 2246822519u;
    return (x >> 9) % of;
}

enum { ROWS = 10, COLS = 14, CELLS = 140, K_GUN = 6, K_1 = 7, K_CANCEL = 21, K_SCAN, K_A, K_FIRE = 33, K_REPEAT };
enum { OFF, PLAYERS, SKILL, MISSION, FLEET, ACCEPT, SHIP, PLANE, ORDERS, SCANNER, PATTERN, TARGET, CONFIRM, SURVEY, SWEEP, OVER };
enum { EXOCET, TOMAHAWK, APACHE, TORPEDO, FLY, SONAR, GUN, LOOK, SHOT };
enum { DECK, FLYING, LOST, DOWN };

static const char *const SHIPS[] = {"Aircraft Carrier", "Battleship", "Destroyer", "Submarine", "Patrol Boat"};
static const char *const WORDS[] = {"Alfa", "Bravo", "Charlie", "Delta", "Echo", "Foxtrot", "Golf", "Hotel", "India", "Juliett"};
static const char *const NUMBERS[] = {"one", "two", "three", "four", "five", "six", "seven", "eight", "nine", "ten", "eleven", "twelve", "thirteen", "fourteen"};
static const char *const MISSIONS[] = {"Classic", "Salvo", "Bonus", "Advanced"};
static const char *const WEAPONS[] = {"Exocet", "Tomahawk", "Apache", "torpedo"};
static const char *const ARMED[] = {
    "Aircraft Carrier reporting|launch code accepted|Exocet missile armed",
    "Battleship reporting|active radar guidance systems operative|Tomahawk missile armed",
    "Destroyer reporting|target window achieved|Apache missile armed",
    "Submarine reporting|periscope depth and stable|torpedo armed",
};
static const int LENGTH[] = {5, 4, 3, 3, 2}, ROUNDS[] = {2, 1, 2, 2};
static const FirmwareClip CLIPS[] = {{"tick", 40}, {"whoosh", 700}, {"bang", 900}, {"kaboom", 1400}, {"fizzle", 800}, {"engine", 900}, {"pip", 150}, {"pips", 900}, {"buzz", 300}, {"fanfare", 2000}};

typedef struct { char text[110]; const char *clip; } Item;
typedef struct { int ship[CELLS], left[5], spent[4], plane[2], at[2]; bool fired[CELLS], found[CELLS]; } Side;

static struct {
    int state, after_skill, solo, skill, mission, player, placing, shots, order, pattern, plane, target, typed;
    int entry[4], called[5], calls;
    Side side[2];
} g;
static Item queue[400], last[400];
static int queued, played, kept, waiting[8], waiters, reminders;
static HalTime next_at, idle_at;
static bool in_gap;
static uint32_t luck;
static Debounce debounce;
static HalKeys down;

static int roll(int n) { luck = luck * 1664525u + 1013904223u; return (int)((luck >> 8) % (unsigned)n); }
static Side *own(void) { return &g.side[g.player]; }
static Side *foe(void) { return &g.side[!g.player]; }
static bool computer(void) { return g.solo && g.player; }
static bool live(int c) { return foe()->ship[c] && !foe()->fired[c]; }
static bool seen(int c) { return live(c) || (foe()->ship[c] && (way(OLD_HITS, 3) == 1 || (way(OLD_HITS, 3) == 2 && foe()->left[foe()->ship[c] - 1]))); }
static int afloat(const Side *s) { int n = 0; for (int i = 0; i < 5; i++) n += s->left[i] > 0; return n; }

static void fx(const char *clip) { queue[queued++] = (Item){.clip = clip}; }

static char *put(char *end, const char *words) { while (*words) *end++ = *words++; return end; }

/* Blanks: # a number from 0, @ a cell, $ a ship. A bar is where some makers start another utterance. */
static void say(const char *form, int a, int b, int c)
{
    int values[] = {a, b, c}, n = 0;
    char text[200], *end = text;
    for (; *form; form++) {
        if (*form == '#')
            end = put(end, NUMBERS[values[n++]]);
        else if (*form == '$')
            end = put(end, SHIPS[values[n++]]);
        else if (*form == '@')
            end = put(put(put(end, WORDS[values[n] / COLS]), " "), NUMBERS[values[n] % COLS]), n++;
        else
            *end++ = *form;
    }
    *end = 0;
    char *to = 0;
    for (const char *from = text; *from; from++) {
        if (!to)
            queue[queued] = (Item){0}, to = queue[queued++].text;
        if ((*from == '|' && way(CHUNKS, 3)) || (*from == ' ' && way(CHUNKS, 8) == 7 && !computer()))
            to = 0;
        else
            *to++ = *from == '|' ? ',' : *from;
    }
}
#define SAY(form) say(form, 0, 0, 0)

static void prompt(void)
{
    static const char *const ASK[] = {[TORPEDO] = "Enter path coordinates", [SONAR] = "Enter coordinates for sonar sweep", [GUN] = "Bandit sighted closing in at 5000 feet|input coordinates", [SHOT] = 0};
    switch (g.state) {
    case PLAYERS: SAY("Input number of players"); break;
    case SKILL: SAY("Choose difficulty, one to three"); break;
    case MISSION: SAY("Input game option"); break;
    case FLEET: SAY(g.player ? "Enter fleet configuration|player 2" : "Player 1|enter fleet configuration"); break;
    case ACCEPT: SAY("Press fire to accept"); break;
    case SHIP: say(g.placing ? "$ reporting|enter coordinates" : "$ reporting|enter coordinates, player #", g.placing, g.player, 0); break;
    case PLANE: say("Recon # reporting|enter coordinates", g.placing, 0, 0); break;
    case ORDERS: say("Awaiting orders from player #", g.player, 0, 0); break;
    case SCANNER: SAY("Select scanner"); break;
    case PATTERN: SAY("Enter firing pattern"); break;
    case TARGET: SAY(ASK[g.order] ? ASK[g.order] : "Enter target coordinates"); break;
    case CONFIRM: SAY(g.order == GUN ? "Locked and loaded|fire when ready" : g.order == TORPEDO ? "Tubes 1 to 14 flooded|fire when ready" : "Target confirmed|fire when ready"); break;
    case SURVEY: SAY("Which scan pattern?"); break;
    case SWEEP: say("Surveillance pattern # selected", g.pattern, 0, 0); break;
    }
}

static void go(int state) { g.state = state, g.typed = 0; prompt(); }

static void proceed(int state)
{
    static const int ASKED_BEFORE[] = {MISSION, FLEET, ORDERS};
    if (g.solo && !g.after_skill && state == ASKED_BEFORE[way(SKILL_AT, 3)]) {
        g.after_skill = state;
        go(SKILL);
        return;
    }
    if (state == MISSION)
        SAY("Satalite link established");
    if (state == ORDERS) {
        SAY("General quarters! General quarters!|Man your battle stations|this is not a drill|repeat|this is not a drill");
        g.player = 0, g.shots = g.mission == 1 ? 5 : 1;
    }
    go(state);
}

static bool berth(Side *s, int ship, int a, int b)
{
    int low = a < b ? a : b, high = a + b - low, step = low / COLS == high / COLS ? 1 : COLS;
    if (high >= CELLS || (step > 1 && low % COLS != high % COLS) || high != low + step * (LENGTH[ship] - 1))
        return false;
    for (int c = low; c <= high; c += step)
        if (s->ship[c])
            return false;
    for (int c = low; c <= high; c += step)
        s->ship[c] = ship + 1;
    s->left[ship] = LENGTH[ship];
    return true;
}

static void deploy(Side *s, bool aloud)
{
    for (int ship = 0; ship < 5; ship++) {
        int a, b;
        do a = roll(CELLS), b = a + (roll(2) ? 1 : COLS) * (LENGTH[ship] - 1);
        while (!berth(s, ship, a, b));
        if (aloud)
            say("$|bow @|stern @", ship, a, b);
        if (!ship)
            s->at[0] = a, s->at[1] = b;
    }
}

static void fleet_done(void)
{
    if (g.solo)
        deploy(&g.side[1], false);
    if (g.solo || g.player) {
        proceed(ORDERS);
    } else {
        g.player = 1;
        SAY("Remote terminal activated");
        go(FLEET);
    }
}

static int cover(int order, int pattern, int cell, int *cells)
{
    static const char *const SHAPES[][2] = {[EXOCET] = {"x.x.x.x.x", ".x.xxx.x."}, [TOMAHAWK] = {"xxxxxxxxx"}, [APACHE] = {"...xxx...", ".x..x..x."}, [FLY] = {"xxxxxxxxx"}, [SONAR] = {"xxxxxxxxx"}, [GUN] = {"....x...."}, [LOOK] = {"x.x...x.x", ".x.x.x.x."}};
    int row = cell / COLS, col = cell % COLS, n = 0;
    if (order == TORPEDO) {
        int at = pattern ? col : row, size = pattern ? COLS : ROWS, step = (pattern ? 1 : COLS) * (at ? -1 : 1);
        for (; (at == 0 || at == size - 1) && n < size; n++)
            cells[n] = cell + n * step;
        return n;
    }
    for (int i = 8; i >= 0; i--) {
        int r = row + i / 3 - 1, c = col + i % 3 - 1;
        if (SHAPES[order][pattern][i] == '.')
            continue;
        if (r >= 0 && r < ROWS && c >= 0 && c < COLS)
            cells[n++] = r * COLS + c;
        else if (!way(OVERHANG, 2) && order != LOOK)
            return 0;
    }
    return n;
}

static int strike(int c)
{
    int ship = live(c) ? foe()->ship[c] : 0;
    foe()->fired[c] = true;
    foe()->found[c] |= ship > 0;
    for (int p = 0; p < 2; p++)
        if (ship && foe()->plane[p] == DECK && foe()->at[p] == c)
            foe()->plane[p] = LOST;
    return ship && !--foe()->left[ship - 1] ? ship : 0;
}

static void tell_sunk(int ship)
{
    if (ship)
        say(computer() && way(COMPUTER, 3) == 2 ? "Our $ has been sunk" : "Target neutralised|$ sunk", ship - 1, 0, 0);
    if (ship && way(BLASTS, 2))
        fx("bang");
}

static bool shoot(int c)
{
    bool hit = live(c);
    int sunk = strike(c);
    fx("whoosh");
    if (hit)
        fx(sunk && way(BLASTS, 2) ? "kaboom" : "bang");
    say(hit ? "Radar confirms hit at|@" : "Radar confirms miss at|@", c, 0, 0);
    tell_sunk(sunk);
    return hit;
}

static void launch(void)
{
    int cells[COLS], sunk[9], n = cover(g.order, g.pattern, g.target, cells), sinkings = 0;
    bool hit = false;
    own()->spent[g.order]++;
    fx("whoosh");
    for (int i = 0; i < n && g.order == TORPEDO; i++) {
        if (live(cells[i])) {
            fx("bang");
            say("Sonar confirms hit at|@", cells[i], 0, 0);
            tell_sunk(strike(cells[i]));
            return;
        }
        if (seen(cells[i]))
            break;
    }
    if (g.order == TORPEDO) {
        fx("fizzle");
        SAY("Target out of range");
        return;
    }
    for (int i = 0; i < n; i++)
        hit |= live(cells[i]);
    if (hit)
        fx(way(BLASTS, 2) ? "kaboom" : "bang");
    if (way(NAMES, 3) == 2)
        say(hit ? "Radar confirms hit at|@" : "Radar confirms miss at|@", g.target, 0, 0);
    for (int i = 0; i < n; i++) {
        if (live(cells[i]) && way(NAMES, 3) == 1)
            say("Radar confirms hit at|@", cells[i], 0, 0);
        sunk[sinkings++] = strike(cells[i]);
    }
    for (int i = 0; i < sinkings; i++)
        tell_sunk(sunk[i]);
}

static void carry_out(void)
{
    int cells[COLS], n = g.order > TORPEDO ? cover(g.order, g.order == LOOK ? g.pattern : 0, g.target, cells) : 0, found = 0;
    if (g.order <= TORPEDO) {
        launch();
    } else if (g.order == FLY) {
        own()->plane[g.plane] = FLYING, own()->at[g.plane] = g.target;
        fx("engine");
        say("Recon # reporting|in position", g.plane, 0, 0);
    } else if (g.order == GUN) {
        for (int p = 0; p < 2 && !found; p++)
            if (foe()->plane[p] == FLYING && foe()->at[p] == g.target)
                foe()->plane[p] = DOWN, found = 1;
        if (found)
            fx("bang");
        SAY(found ? "Bird down!|Bird down!" : "Target out of range");
    } else {
        for (int i = 0; i < n; i++)
            if (seen(cells[i]) && g.order == LOOK)
                say(found++ ? "and @" : "Enemy sighted|coordinates confirmed at|@", cells[i], 0, 0);
            else
                found += seen(cells[i]);
        if (g.order == SONAR)
            SAY(found ? "Sonar system detects enemy craft|precise location unconfirmed" : "Sonar system confirms clear waters");
        else if (!found)
            SAY("No enemy sighted");
    }
}

/* It knows of its own shots only what was said. Level 1 may fire at a cell twice. */
static int aim(void)
{
    for (int tries = 0;; tries++) {
        int c = roll(CELLS), near = 0;
        near += c % COLS && foe()->found[c - 1];
        near += (c + 1) % COLS && foe()->found[c + 1];
        near += c >= COLS && foe()->found[c - COLS];
        near += c + COLS < CELLS && foe()->found[c + COLS];
        if (foe()->fired[c] && (g.skill || roll(20)))
            continue;
        if (!g.skill || near || tries > 600 + 200 * (g.skill == 2 && (c / COLS + c % COLS) % 2))
            return c;
    }
}

static bool computer_order(void)
{
    int cells[COLS], order = g.mission == 3 && way(COMPUTER, 3) && !roll(4) ? roll(GUN + 1) : SHOT;
    g.order = order, g.pattern = order == EXOCET || order == APACHE || order == TORPEDO ? roll(2) : 0, g.plane = roll(2);
    if (order == SHOT || (order <= TORPEDO && (!own()->left[order] || own()->spent[order] == ROUNDS[order])) || (order == SONAR && !own()->left[3]) || (order == FLY && own()->plane[g.plane] > FLYING))
        return shoot(aim());
    do g.target = order == GUN ? foe()->at[g.plane] : roll(CELLS);
    while (!cover(order, g.pattern, g.target, cells));
    if (order <= TORPEDO && way(COMPUTER, 3) == 1)
        SAY(ARMED[order]);
    else if (order <= TORPEDO)
        SAY("Incoming"), SAY(WEAPONS[order]);
    carry_out();
    return false;
}

static void order_done(bool hit)
{
    for (;;) {
        if (!afloat(foe())) {
            SAY(computer() && way(COMPUTER, 2) ? "We are lost, admiral" : "Enemy fleet detroyed|congratulations admiral");
            fx("fanfare");
            g.state = OVER;
            return;
        }
        g.state = ORDERS, g.typed = 0;
        if (!(g.mission == 2 && hit) && !--g.shots) {
            g.player ^= 1;
            g.shots = g.mission == 1 ? afloat(own()) : 1;
            prompt();
        } else if (way(PROMPTS, 4) == 1) {
            prompt();
        } else if (way(PROMPTS, 4) > 1) {
            say(way(PROMPTS, 4) == 2 ? "# to go" : "# to go|enter target coordinates", g.shots - 1, 0, 0);
        }
        if (!computer())
            return;
        hit = computer_order();
    }
}

static void refuse(void)
{
    SAY(g.state == PLANE && way(REBUKE, 2) ? "Try again" : "Incorrect coordinates");
    g.typed = 0;
    if (way(REBUKE, 3))
        prompt();
}

static void rebuke(void)
{
    if (way(REBUKE, 4) == 1)
        fx("buzz");
    else if (way(REBUKE, 4) > 1)
        SAY("Invalid command"), prompt();
}

static void type(int key, int size)
{
    bool letter = key >= K_A, fits = g.typed < size && letter == !(g.typed % 2);
    if (way(ECHO, 2))
        SAY(letter ? WORDS[key - K_A] : NUMBERS[key - K_1]);
    if (fits)
        g.entry[g.typed++] = key - (letter ? K_A : K_1);
    else if (way(MUDDLE, 3) == 1)
        refuse();
    else if (way(MUDDLE, 3) == 2 && g.typed && letter == g.typed % 2)
        g.entry[g.typed - 1] = key - (letter ? K_A : K_1);
}

static void submit(int size)
{
    int cell = g.entry[0] * COLS + g.entry[1], cells[COLS];
    if (g.typed < size) {
        way(MUDDLE, 2) ? refuse() : rebuke();
    } else if (g.entry[0] >= ROWS || g.entry[1] >= COLS || g.entry[size - 2] >= ROWS || g.entry[size - 1] >= COLS) {
        refuse();
    } else if (g.state == SHIP) {
        if (!berth(own(), g.placing, cell, g.entry[2] * COLS + g.entry[3]))
            refuse();
        else if (++g.placing < 5)
            go(SHIP);
        else
            g.placing = 0, g.mission == 3 ? go(PLANE) : fleet_done();
    } else if (g.state == PLANE) {
        if (own()->ship[cell] != 1 || (g.placing && own()->at[0] == cell && !way(SAME_DECK, 2)))
            refuse();
        else
            own()->at[g.placing] = cell, ++g.placing < 2 ? go(PLANE) : fleet_done();
    } else if (g.state == TARGET) {
        g.target = cell;
        if (!cover(g.order, g.pattern, cell, cells))
            refuse();
        else if (g.order == FLY || g.order == SONAR)
            carry_out(), order_done(false);
        else
            go(CONFIRM);
    } else if (way(OLD_MISS, 4) == 3 && g.mission != 1 && foe()->fired[cell] && !foe()->ship[cell]) {
        SAY("Already fired there"), go(ORDERS);
    } else if (g.mission == 1 && way(DEFER, 3) == 2) {
        g.called[g.calls++] = cell;
        for (int i = 0; g.shots == 1 && i < g.calls; i++)
            shoot(g.called[i]);
        g.calls *= g.shots > 1;
        order_done(false);
    } else {
        order_done(shoot(cell));
    }
}

static void special(int key, bool scanning)
{
    g.pattern = 0;
    if (key <= TORPEDO && (!scanning || key == TORPEDO)) {
        g.order = scanning ? SONAR : key;
        if (!own()->left[key])
            say("$ sunk", key, 0, 0), go(ORDERS);
        else if (scanning)
            SAY("Submarine reporting|periscope depth and stable|sonar online"), go(TARGET);
        else if (own()->spent[key] == ROUNDS[key])
            SAY(key == TORPEDO ? "No torpedoes left" : "Missile unavailable"), go(ORDERS);
        else
            SAY(ARMED[key]), go(key == TOMAHAWK ? TARGET : PATTERN);
    } else if (key == 4 || key == 5) {
        g.plane = key - 4, g.order = scanning ? LOOK : FLY;
        if (own()->plane[g.plane] > FLYING || (scanning && own()->plane[g.plane] == DECK && !way(DECK_SCAN, 3))) {
            say("Recon # is not available", g.plane, 0, 0);
            if (way(REBUKE, 3))
                go(ORDERS);
        } else {
            say(scanning ? "Recon # reporting|altitude reached|early warning systems on-line" : "Recon # reporting", g.plane, 0, 0);
            go(scanning ? SURVEY : TARGET);
        }
    } else if (key == K_GUN && !scanning && (own()->plane[0] != DOWN || own()->plane[1] != DOWN)) {
        g.order = GUN, go(TARGET);
    } else {
        rebuke();
    }
}

static bool choose(int n)
{
    if (g.state == PLAYERS && n < 2) {
        g.solo = !n;
        say("# player mission selected", n, 0, 0), proceed(MISSION);
    } else if (g.state == SKILL && n < 3) {
        g.skill = n;
        say("Level #", n, 0, 0);
        if (!way(SKILL_FIRE, 2))
            proceed(g.after_skill);
    } else if (g.state == MISSION && n < 4) {
        g.mission = n;
        SAY(MISSIONS[n]), SAY("mission selected"), proceed(FLEET);
    } else if (g.state == FLEET && n == 0) {
        g.placing = 0;
        SAY("Custom configuration selected"), go(SHIP);
    } else if (g.state == FLEET && n == 1) {
        SAY("Fleet deployed");
        deploy(own(), way(OPTION, 4) != 1);
        g.placing = 0;
        way(OPTION, 4) == 2 ? go(ACCEPT) : way(OPTION, 4) == 3 && g.mission == 3 ? go(PLANE) : fleet_done();
    } else if (g.state == PATTERN && n < 2) {
        g.pattern = n;
        say("Firing pattern # selected", n, 0, 0), go(TARGET);
    } else if ((g.state == SURVEY || g.state == SWEEP) && n < 2) {
        g.pattern = n, go(SWEEP);
    } else {
        return false;
    }
    return true;
}

static void repeat(void)
{
    bool sighting = false;
    for (int i = 0; i < kept; i++)
        sighting |= last[i].text[0] == 'E' && last[i].text[1] == 'n' && last[i].text[2] == 'e';
    for (int i = 0; i < kept; i++)
        if (way(REPEAT, 3) == 1 || (!last[i].clip && (!way(REPEAT, 3) || sighting || g.state == OVER)))
            queue[queued++] = last[i];
    if (!queued)
        prompt();
}

static void own_key(int key)
{
    bool typing = g.state == SHIP || g.state == PLANE || g.state == ORDERS || g.state == TARGET;
    int size = g.state == SHIP ? 4 : 2;
    if (key == K_CANCEL) {
        bool leaves = g.state == SCANNER || (g.state > SCANNER && way(CANCEL, 3) == 1);
        go(leaves ? ORDERS : g.state == CONFIRM && way(CANCEL, 3) ? TARGET : g.state);
    } else if (typing && ((key >= K_1 && key < K_CANCEL) || (key >= K_A && key < K_FIRE))) {
        type(key, size);
    } else if (typing && key == (g.state == TARGET && g.order == SONAR ? K_SCAN : K_FIRE)) {
        submit(size);
    } else if (key >= K_1 && key < K_CANCEL && choose(key - K_1)) {
    } else if (key == K_FIRE && (g.state == SKILL || g.state == ACCEPT)) {
        g.state == SKILL ? proceed(g.after_skill) : fleet_done();
    } else if (key == K_SCAN && g.state == SWEEP && own()->plane[g.plane] == DECK && way(DECK_SCAN, 3) == 1) {
        SAY("Not airborne"), go(ORDERS);
    } else if (key == (g.state == SWEEP ? K_SCAN : K_FIRE) && (g.state == SWEEP || g.state == CONFIRM)) {
        g.target = g.state == SWEEP ? own()->at[g.plane] : g.target;
        carry_out(), order_done(false);
    } else if (key == K_SCAN && g.state == ORDERS && g.mission == 3) {
        g.state = SCANNER, g.typed = 0;
        if (way(PROMPTS, 2))
            prompt();
    } else if (key <= K_GUN && g.mission == 3 && (g.state == ORDERS || g.state == SCANNER || (g.state > SCANNER && way(CANCEL, 2)))) {
        special(key, g.state == SCANNER);
    } else {
        rebuke();
    }
}

static void hush(void) { queued = played = 0, in_gap = false, next_at = hal_now(); hal_sound_stop(); }

static void power(void)
{
    bool on = g.state == OFF;
    hush();
    __builtin_memset(&g, 0, sizeof g);
    waiters = 0;
    if (on)
        SAY("Remote terminal activated"), go(PLAYERS);
    for (int i = 0; !on && i < (way(BEEPS, 4) ? 3 : 1); i++)
        fx(way(BEEPS, 4) ? "pip" : "pips");
}

static void remember(void)
{
    for (int i = 0; i < queued; i++)
        if (!queue[i].clip) {
            for (kept = 0; kept < queued; kept++)
                last[kept] = queue[kept];
            return;
        }
}

static void act(int pad, int key)
{
    hush();
    bool mine = pad == (g.solo ? 0 : g.player);
    if (key == K_REPEAT && (mine || way(OTHER_PAD, 3))) {
        repeat();
        return;
    }
    if (way(CLICKS, 2))
        fx("tick");
    if (g.state == OVER)
        return;
    if (mine)
        own_key(key);
    else if (way(OTHER_PAD, 3) == 2)
        SAY("Not your turn");
    if (mine)
        remember();
}

static void press(int key)
{
    luck += way(STIR, 3) == 2 ? hal_now() : 0;
    if (key / 35 != 1 || g.player == 1 || way(IDLE_FROM, 2))
        idle_at = hal_now(), reminders = 0;
    if (key == 70)
        power(), remember();
    else if (g.state != OFF && (!queued || way(BUSY, 3) == 1))
        act(key / 35, key % 35);
    else if (g.state != OFF && way(BUSY, 3) == 2 && waiters < 8)
        waiting[waiters++] = key;
}

static void speak(void)
{
    while (queued && hal_now() >= next_at) {
        Item *item = &queue[played];
        unsigned length = 0;
        if (in_gap) {
            in_gap = false, next_at = hal_now() + 170 * way(GAPS, 3) + (played < queued && item[-1].clip ? 600 * way(GAPS, 3) : 0);
        } else if (played == queued) {
            queued = played = 0;
            if (way(IDLE_FROM, 2) && !reminders)
                idle_at = hal_now();
            while (waiters && !queued) {
                int key = waiting[0];
                __builtin_memmove(waiting, waiting + 1, sizeof(int) * (unsigned)--waiters);
                act(key / 35, key % 35);
            }
        } else {
            while (item->text[length])
                length++;
            item->clip ? hal_sound_play(item->clip, 7) : hal_sound_say(played % 2 ? "captain" : "cis", 9, item->text, 200 + 45 * length);
            next_at = hal_now() + (item->clip ? hal_clip_length(item->clip) : 200 + 45 * length);
            played++, in_gap = true;
        }
    }
}

static HalTime idle_due(void) { return g.state == OFF ? HAL_NEVER : idle_at + (reminders < 3 ? 60000u * (unsigned)(reminders + 1) : 600000u); }

static HalTime step(void)
{
    debounce_scan(&debounce, hal_keys(), hal_now());
    for (int key; (key = debounce_take_press(&debounce)) != DEBOUNCE_NO_KEY;)
        way(RELEASE, 4) ? press(key) : hal_keys_add(&down, (unsigned)key);
    for (unsigned key = 0; key <= 70; key++)
        if (hal_keys_has(&down, key) && !hal_keys_has(hal_keys(), key))
            hal_keys_remove(&down, key), press((int)key);
    if (hal_now() >= idle_due() && reminders++ == 3)
        power();
    else if (reminders && !queued && hal_now() == idle_at + 60000u * (unsigned)reminders && (g.state >= ORDERS || way(IDLE_FROM, 3)))
        hush(), reminders > 1 && way(BEEPS, 2) ? fx("pip") : say("Awaiting orders from player #", g.player, 0, 0);
    speak();
    return hal_earlier(queued ? next_at : HAL_NEVER, idle_due());
}

static void init(void)
{
    __builtin_memset(&g, 0, sizeof g);
    debounce = (Debounce){0}, down = (HalKeys){0};
    queued = played = kept = waiters = reminders = 0, idle_at = 0, luck = hal_seed();
    if (!way(STARTS, 3))
        power(), remember();
}

const Firmware firmware = {.product = "advanced-mission", .key_count = 71, .clips = CLIPS, .clip_count = 10, .init = init, .step = step};

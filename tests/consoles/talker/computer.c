#include "computer.h"

#include "chance.h"
#include "voice.h"

enum { UNKNOWN, CLEAR, SIGHTED, HIT, WRECK };

static struct Mind {
    int skill;
    unsigned char chart[CELLS];
    bool echo[CELLS];   /* within a sonar contact */
    bool bandit[CELLS]; /* the player's plane may be here */
    bool sunk[SHIPS];
    bool fresh[PLANES]; /* has moved and not yet scanned */
    int worth[CELLS];
} mind;

void computer_init(int skill) { mind = (struct Mind){.skill = skill}; }

static bool untried(int cell) { return mind.chart[cell] == UNKNOWN || mind.chart[cell] == SIGHTED; }

/* Level 3 counts the ways in which each ship could still lie, and much prefers those that explain hits. */
static void weigh_berth(int bow, int down, int length)
{
    int weight = 1, stride = down ? COLUMNS : 1;
    if (grid_step(bow, down * (length - 1), !down * (length - 1)) == NONE)
        return;
    for (int i = 0; i < length; i++) {
        int known = mind.chart[bow + i * stride];
        if (known == CLEAR || known == WRECK)
            return;
        if (known != UNKNOWN)
            weight *= 20;
    }
    for (int i = 0; i < length; i++)
        mind.worth[bow + i * stride] += weight;
}

/* Levels 1 and 2 look next to hits, and level 2 follows a line of them. */
static void weigh_neighbours(int cell)
{
    static const int ways[4][2] = {{0, 1}, {1, 0}, {0, -1}, {-1, 0}};
    for (int way = 0; way < 4; way++) {
        int near = grid_step(cell, ways[way][0], ways[way][1]);
        int far = grid_step(cell, 2 * ways[way][0], 2 * ways[way][1]);
        if (near != NONE && mind.chart[near] == HIT)
            mind.worth[cell] += mind.skill == 2 && far != NONE && mind.chart[far] == HIT ? 100 : 10;
    }
}

/* Returns whether there is a ship to finish off. */
static bool weigh(void)
{
    bool attentive = mind.skill > 1 || chance_below(3) == 0, lead = false;
    for (int cell = 0; cell < CELLS; cell++)
        mind.worth[cell] = 1;
    for (int cell = 0; cell < CELLS && attentive; cell++) {
        if (mind.skill < 3)
            weigh_neighbours(cell);
        for (int ship = 0; ship < SHIPS && mind.skill == 3; ship++)
            for (int down = 0; down < 2 && !mind.sunk[ship]; down++)
                weigh_berth(cell, down, ship_lengths[ship]);
    }
    for (int cell = 0; cell < CELLS; cell++) {
        lead |= mind.chart[cell] == HIT || mind.chart[cell] == SIGHTED;
        if (!untried(cell))
            mind.worth[cell] = 0;
        else if (mind.chart[cell] == SIGHTED)
            mind.worth[cell] += 1000000;
        else if (mind.echo[cell])
            mind.worth[cell] *= 3;
    }
    return lead;
}

static int value(const Order *order)
{
    int sum = 0, cells[MAX_AREA];
    if (order->kind == SHOT)
        return mind.worth[order->cell];
    if (order->kind == GUN)
        return mind.bandit[order->cell];
    if (order->kind == TORPEDO) {
        for (int cell = 0; cell < CELLS; cell++)
            if (order->pattern == 1 ? column_of(cell) == column_of(order->cell) : row_of(cell) == row_of(order->cell))
                sum += mind.worth[cell];
        return sum;
    }
    for (int i = grid_area(order_shape(order), order->cell, cells); i--;)
        sum += mind.worth[cells[i]];
    return sum;
}

/* Aims at one of the best cells, and returns whether it is worth anything. */
static bool aim(Order *order, const Fleet *own)
{
    int best = 0, ties = 0;
    for (Order trial = {order->kind, 0, order->pattern, order->plane}; trial.cell < CELLS; trial.cell++) {
        int worth = order_well_aimed(&trial, own) ? value(&trial) : 0;
        if (worth > best) {
            best = worth;
            ties = 0;
        }
        if (worth == best && chance_below(++ties) == 0)
            order->cell = trial.cell;
    }
    return best > 0;
}

static bool choose_special(Order *order, const Fleet *own)
{
    for (int plane = 0; plane < PLANES; plane++) {
        if (mind.fresh[plane] && own->planes[plane].state == PLANE_FLYING) {
            order->kind = SURVEY;
            order->plane = plane;
            return true;
        }
    }
    int roll = chance_below(12);
    bool can = false;
    if (roll <= TORPEDO) {
        order->kind = (OrderKind)roll;
        can = own->intact[roll] && own->ammo[roll];
    } else if (roll == 4) {
        order->kind = SONAR;
        can = own->intact[SUBMARINE];
    } else if (roll == 5) {
        order->kind = FLIGHT;
        can = own->planes[order->plane].state == PLANE_ABOARD || own->planes[order->plane].state == PLANE_FLYING;
    } else if (roll < 6 + mind.skill) {
        order->kind = GUN;
        can = fleet_has_gun(own);
    }
    return can && aim(order, own);
}

Order computer_choose(const Fleet *own, bool advanced)
{
    Order order = {SHOT, 0, 1, 0};
    bool lead = weigh();
    order.pattern += chance_below(2);
    order.plane = chance_below(PLANES);
    if (advanced && (!lead || chance_below(4) == 0) && choose_special(&order, own))
        return order;
    order.kind = SHOT;
    aim(&order, own);
    return order;
}

void computer_announce(const Order *order)
{
    static const char *const warnings[] = {
        [EXOCET] = "INCOMING EXOCET MISSILE AT ", [TOMAHAWK] = "INCOMING TOMAHAWK MISSILE AT ",
        [APACHE] = "INCOMING APACHE MISSILE AT ", [TORPEDO] = "INCOMING TORPEDO FROM ",
        [SONAR] = "HOSTILE SONAR SWEEP AT ",      [GUN] = "HOSTILE ANTI-AIRCRAFT FIRE AT ",
    };
    if (order->kind == FLIGHT || order->kind == SURVEY) {
        voice_say("HOSTILE RECON ");
        voice_number(order->plane + 1);
        voice_more(order->kind == FLIGHT ? " ON THE MOVE" : " SCANNING WITH PATTERN ");
        if (order->kind == SURVEY)
            voice_number(order->pattern);
    } else if (order->kind != SHOT) {
        voice_say(warnings[order->kind]);
        voice_cell(order->cell);
    }
}

/* Takes the first line of hits through the cell that is long enough. A wrong guess only costs some shots. */
static void chart_wreck(int cell, int length)
{
    for (int down = 0; down < 2; down++) {
        for (int back = 0; back < length; back++) {
            int line[SHIPS], found = 0;
            for (; found < length; found++) {
                line[found] = grid_step(cell, down * (found - back), !down * (found - back));
                if (line[found] == NONE || mind.chart[line[found]] != HIT)
                    break;
            }
            if (found < length)
                continue;
            while (found--)
                mind.chart[line[found]] = WRECK;
            return;
        }
    }
}

void computer_learn(const Order *order, const Outcome *outcome)
{
    static const unsigned char marks[] = {[FOUND_NOTHING] = CLEAR, [FOUND_HIT] = HIT, [FOUND_SIGHTED] = SIGHTED};
    for (int i = 0; i < outcome->count; i++) {
        const struct Finding *finding = &outcome->findings[i];
        if (untried(finding->cell))
            mind.chart[finding->cell] = marks[finding->what];
        if (finding->sunk != NONE) {
            mind.sunk[finding->sunk] = true;
            chart_wreck(finding->cell, ship_lengths[finding->sunk]);
            for (int cell = 0; cell < CELLS; cell++)
                mind.echo[cell] = false;
        }
    }
    int cells[MAX_AREA];
    for (int i = outcome->contact ? grid_area(SHAPE_SQUARE, order->cell, cells) : 0; i--;)
        mind.echo[cells[i]] = true;
    if (order->kind == FLIGHT || order->kind == SURVEY)
        mind.fresh[order->plane] = order->kind == FLIGHT;
    if (order->kind == GUN)
        mind.bandit[order->cell] = false;
}

/* A plane that calls out a sighting is one step of its pattern away from it. */
void computer_overhear(const Order *order, const Outcome *outcome)
{
    int votes[CELLS] = {0}, sightings = 0, cells[MAX_AREA];
    for (int i = 0; i < outcome->count; i++) {
        if (outcome->findings[i].what != FOUND_SIGHTED)
            continue;
        sightings++;
        for (int j = grid_area(order_shape(order), outcome->findings[i].cell, cells); j--;)
            votes[cells[j]] += cells[j] != outcome->findings[i].cell;
    }
    for (int cell = 0; cell < CELLS && sightings; cell++)
        mind.bandit[cell] = votes[cell] == sightings;
}

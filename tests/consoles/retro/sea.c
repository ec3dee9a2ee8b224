/* Fleets and what a shot does to them. */
#include "sea.h"

const char *const ship_name[SHIPS] = {"MEGA CARRIER", "ANTISUB CRUISER", "BATTLESHIP",  "FRIGATE",
                                      "SUBMARINE",    "DESTROYER",       "PATROL BOAT", "TORPEDO BOAT"};
const uint8_t ship_length[SHIPS] = {6, 5, 4, 4, 3, 3, 2, 2};
static const uint8_t fleet_bits[BOARDS] = {0xD0, 0x74, 0x76, 0xFF};
Setup setup;
static uint32_t dice;

void random_seed(uint32_t seed) { dice = seed; }

/* A scrambled counter, so that neighbouring seeds give unlike games. */
uint32_t random_below(uint32_t limit)
{
    uint32_t z = dice += 0x9E3779B9u;
    z = (z ^ z >> 16) * 0x85EBCA6Bu;
    z = (z ^ z >> 13) * 0xC2B2AE35u;
    return (z ^ z >> 16) % limit;
}

bool in_play(int ship) { return fleet_bits[setup.board] >> ship & 1; }

int sea_find(const Sea *sea, int ship)
{
    for (int cell = 0; cell < CELLS; cell++)
        if (sea->ship[cell] == ship + 1)
            return cell;
    return NONE;
}

void sea_lift(Sea *sea, int ship)
{
    for (int cell = 0; cell < CELLS; cell++)
        if (sea->ship[cell] == ship + 1)
            sea->ship[cell] = 0;
}

/* Whether a new ship may not use this cell. */
bool sea_crowded(const Sea *sea, int cell)
{
    int reach = rule(TOUCH) ? 0 : 1;
    for (int y = cell / SIDE - reach; y <= cell / SIDE + reach; y++)
        for (int x = cell % SIDE - reach; x <= cell % SIDE + reach; x++)
            if (inside(x, y) && sea->ship[y * SIDE + x])
                return true;
    return false;
}

static bool drop(Sea *sea, int ship)
{
    int x = random_below(board_side()), y = random_below(board_side()), down = random_below(2);
    int length = ship_length[ship], stride = down ? SIDE : 1;
    if ((down ? y : x) + length > board_side())
        return false;
    for (int i = 0; i < length; i++)
        if (sea_crowded(sea, y * SIDE + x + i * stride))
            return false;
    for (int i = 0; i < length; i++)
        sea->ship[y * SIDE + x + i * stride] = ship + 1;
    return true;
}

void sea_shuffle(Sea *sea)
{
    /* Early ships can box the later ones out, so a long search starts afresh. */
    for (int ship = 0; ship < SHIPS;) {
        *sea = (Sea){0};
        ship = 0;
        for (int tries = 0; ship < SHIPS && tries < 300; tries++)
            if (!in_play(ship) || drop(sea, ship))
                ship++;
    }
}

int sea_afloat(const Sea *sea)
{
    int count = 0;
    for (int ship = 0; ship < SHIPS; ship++)
        count += in_play(ship) && !sea->down[ship];
    return count;
}

Result sea_fire(Sea *sea, int cell)
{
    int ship = sea->ship[cell] - 1;
    sea->fired[cell] = true;
    if (ship == NONE)
        return MISS;
    if (sea->down[ship])
        return HIT;
    for (int other = 0; other < CELLS; other++)
        if (sea->ship[other] == ship + 1 && !sea->fired[other] && !rule(ONE_HIT))
            return HIT;
    sea->down[ship] = true;
    /* Even painting the wreck would give a secret sinking away. */
    if (!rule(ANNOUNCE))
        return HIT;
    for (int other = 0; other < CELLS; other++)
        if (sea->ship[other] == ship + 1)
            sea->fired[other] = true;
    return SUNK;
}

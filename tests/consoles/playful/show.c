/* Pictures and interludes. They keep clear of white, red and green, which all mean something in play. */
#include "toy.h"

enum { FRAMES = 14, QUIET_SHOW_MS = 420 };

static struct {
    HalTime began;
    uint32_t length;
    int frame;
    const char *line;
    void (*then)(void);
} show;

void show_duck(void)
{
    static const char PICTURE[] = "            "
                                  "      ppp   "
                                  "     ppppp  "
                                  "     pp ppoo"
                                  "     pppppo "
                                  "p     ppp   "
                                  "pp ppppppp  "
                                  "ppppppppppp "
                                  " pppppppppp "
                                  "~~pppppppp~~"
                                  "~~~~~~~~~~~~"
                                  "~~~~~~~~~~~~";
    for (int key = 0; key < CELLS; key++) {
        if (PICTURE[key] == '~')
            lights[key] = HAL_PULSE(TEAL, 1800 + key % 3 * 300);
        else if (PICTURE[key] != ' ')
            lights[key] = HAL_STEADY(PICTURE[key] == 'p' ? PINK : ORANGE);
    }
}

/* The frames stretch to fill the jingle, whatever its length. */
static void tick(void)
{
    while (show.frame < FRAMES && due(show.began + (uint64_t)show.length * (show.frame + 1) / FRAMES))
        show.frame++;
    if (show.frame == FRAMES)
        show.then();
}

static void begin(const Scene *scene, const char *clip, void (*then)(void))
{
    show.began = hal_now();
    show.length = sound_show(clip, QUIET_SHOW_MS);
    show.frame = 0;
    show.then = then;
    go(scene);
}

static void bubbles_draw(void)
{
    say(2, "   o  Blub, blub, blub...  O");
    say(4, "  Here come your little boats!");
    for (int key = 0; key < CELLS; key++) {
        int column = key % GRID, height = GRID - 1 - key / GRID;
        if ((show.frame - height - column * 5 % 4 + 20) % 5 == 0 && height <= show.frame)
            lights[key] = HAL_STEADY(column % 2 ? TEAL : PURPLE);
    }
}

void show_bubbles(void (*then)(void))
{
    static const Scene BUBBLES = {.tick = tick, .draw = bubbles_draw};
    begin(&BUBBLES, "bubbles", then);
}

static int from_middle(int place) { return place < GRID / 2 ? GRID / 2 - 1 - place : place - GRID / 2; }

static void rings_draw(void)
{
    static const uint32_t COLOURS[] = {PINK, PURPLE, TEAL};
    say(2, "  Toot toot! Anchors aweigh!");
    say(4, show.line);
    for (int key = 0; key < CELLS; key++) {
        int behind = show.frame - from_middle(key / GRID) - from_middle(key % GRID);
        if (behind >= 0 && behind < 3)
            lights[key] = HAL_STEADY(COLOURS[behind]);
    }
}

void show_rings(const char *line, void (*then)(void))
{
    static const Scene RINGS = {.tick = tick, .draw = rings_draw};
    show.line = line;
    begin(&RINGS, "anchors", then);
}

/* One step of the console: the link, the timer and the inputs, and then what they changed. */
#include "ob_console.h"

#include "firmware.h"

static void follow_role(ObConsole *console)
{
    ObRole role = console->link.role;
    if (console->screen != OB_SCREEN_TITLE) {
        if (role == OB_FREE)
            ob_title_open(console);
    } else if (role == OB_GUEST) {
        ob_open(console, OB_SCREEN_GUEST);
    } else if (role == OB_HOST || role == OB_BUSY) {
        ob_open(console, OB_SCREEN_MODE);
    }
}

static void hear_news(ObConsole *console, ObNews news)
{
    if (news.kind == OB_NEWS_GAME) {
        console->rules = (ObRules){ob_board_of_size(news.first), news.second};
        ob_placing_begin(console);
    } else if (console->screen == OB_SCREEN_BATTLE) {
        ob_play_hear(console, news);
    } else {
        ob_placing_hear(console, news);
    }
    console->needs_drawing = true;
}

static void hear_frame(ObConsole *console, const ObFrame *frame)
{
    unsigned fresh = ob_link_hear(&console->link, frame);
    follow_role(console);
    for (unsigned i = fresh; i < frame->news_count; i++)
        hear_news(console, frame->news[i]);
}

static void listen(ObConsole *console)
{
    uint8_t bytes[HAL_MAX_LINK_WRITE];
    ObFrame frame;
    for (size_t count; (count = hal_link_read(bytes, sizeof bytes));)
        for (size_t i = 0; i < count; i++)
            if (ob_frame_read(&console->reader, bytes[i], &frame))
                hear_frame(console, &frame);
    ob_link_expire(&console->link);
    follow_role(console);
}

static void turn_dial(ObConsole *console, int detent)
{
    if (console->screen == OB_SCREEN_TITLE)
        ob_title_turn(console, detent);
    else if (console->screen == OB_SCREEN_EDITOR)
        ob_editor_turn(console, detent);
    else
        ob_menu_turn(console, detent);
}

static void push_dial(ObConsole *console)
{
    if (console->screen == OB_SCREEN_TITLE)
        ob_link_claim(&console->link);
    else if (console->screen == OB_SCREEN_EDITOR)
        ob_editor_push(console);
    else if (console->screen == OB_SCREEN_BATTLE)
        ob_play_push(console);
    else
        ob_menu_push(console);
    follow_role(console);
}

static void press_cell(ObConsole *console, unsigned cell)
{
    if (!ob_on_board(&console->rules, cell))
        return;
    if (console->screen == OB_SCREEN_BATTLE)
        ob_play_press(console, cell);
    else
        ob_placing_press(console, cell);
}

static bool takes_input(const ObConsole *console)
{
    const ObLink *link = &console->link;
    return link->role != OB_ASKING && !ob_link_is_lost(link) && !ob_link_is_backed_up(link);
}

static void read_inputs(ObConsole *console)
{
    int detent = quadrature_decode(&console->dial, hal_dial());
    if (detent && takes_input(console)) {
        turn_dial(console, detent);
        console->needs_drawing = true;
    }
    debounce_scan(&console->keys, hal_keys(), hal_now());
    for (int key; (key = debounce_take_press(&console->keys)) != DEBOUNCE_NO_KEY;) {
        if (!takes_input(console))
            continue;
        if (key == OB_DIAL_KEY)
            push_dial(console);
        else
            press_cell(console, (unsigned)key);
        console->needs_drawing = true;
    }
}

static void draw(ObConsole *console)
{
    bool lost = ob_link_is_lost(&console->link);
    if (!console->needs_drawing && lost == console->drawn_as_lost)
        return;
    ob_draw_lights(console);
    ob_draw_screen(console);
    console->needs_drawing = false;
    console->drawn_as_lost = lost;
}

static ObConsole the_console;

static void init(void)
{
    ObConsole *console = &the_console;
    *console = (ObConsole){0};
    console->dial = quadrature_at_rest(hal_dial());
    console->layouts = ob_random_stream(hal_seed(), OB_STREAM_LAYOUT);
    console->computer.random = ob_random_stream(hal_seed(), OB_STREAM_COMPUTER);
    console->volume = OB_FIRST_VOLUME;
    ob_link_init(&console->link, hal_seed());
    ob_title_open(console);
}

static HalTime step(void)
{
    ObConsole *console = &the_console;
    listen(console);
    if (hal_now() >= console->timer && console->timer != HAL_NEVER) {
        console->timer = HAL_NEVER;
        ob_play_timer(console);
        console->needs_drawing = true;
    }
    read_inputs(console);
    draw(console);
    return hal_earlier(ob_link_flush(&console->link), console->timer);
}

static const FirmwareClip CLIPS[] = OB_SHIPPED_CLIPS;

const Firmware firmware = {
    .product = "oceanbattle",
    .key_count = OB_CELLS + 1,
    .light_count = OB_CELLS,
    .has_screen = true,
    .has_dial = true,
    .clips = CLIPS,
    .clip_count = sizeof CLIPS / sizeof *CLIPS,
    .init = init,
    .step = step,
};

# Another maker's OceanBattle: it blinks in software, and has other colours, other texts and another menu order.
# A file is relative to firmware-under-test/, and `old` occurs in it exactly once. profile.yaml describes the result.
format: 1
edits:
  # The LED driver holds plain colours, so the firmware works out each blink and pulse from when its look began.
  - file: oceanbattle/ob_lights.c
    old: 'typedef HalLook Grid[OB_CELLS];'
    new: |
      typedef HalLook Grid[OB_CELLS];

      enum { PULSE_STEP_MS = 20 };

      static Grid wanted;
      static HalTime began[OB_CELLS];

      static void want(unsigned cell, HalLook look)
      {
          if (wanted[cell] != look)
              began[cell] = hal_now();
          wanted[cell] = look;
      }

      static uint32_t dimmed(uint32_t colour, uint32_t level, uint32_t full)
      {
          uint32_t result = 0;
          for (unsigned shift = 0; shift < 24; shift += 8)
              result |= (colour >> shift & 0xFF) * level / full << shift;
          return result;
      }

      HalTime ob_animate_lights(void)
      {
          HalTime next = HAL_NEVER;
          for (unsigned cell = 0; cell < OB_CELLS; cell++) {
              uint32_t colour = hal_look_colour(wanted[cell]), half = hal_look_period(wanted[cell]) / 2;
              if (half) {
                  bool blinks = hal_look_pattern(wanted[cell]) == HAL_PATTERN_BLINK;
                  uint32_t step = blinks ? half : PULSE_STEP_MS;
                  uint32_t age = (hal_now() - began[cell]) / step * step, phase = age % (2 * half);
                  colour = dimmed(colour, phase < half ? half - phase : phase - half, half);
                  next = hal_earlier(next, began[cell] + age + step);
              }
              hal_light(cell, HAL_STEADY(colour));
          }
          return next;
      }
  - {file: oceanbattle/ob_lights.c, old: 'hal_light(cell, row <', new: 'want(cell, row <'}
  - file: oceanbattle/ob_console.c
    old: 'static ObConsole the_console;'
    new: |
      HalTime ob_animate_lights(void);

      static ObConsole the_console;
  - file: oceanbattle/ob_console.c
    old: 'return hal_earlier(ob_link_flush(&console->link), console->timer);'
    new: 'return hal_earlier(hal_earlier(ob_link_flush(&console->link), console->timer), ob_animate_lights());'

  # Colours and rhythms
  - {file: oceanbattle/ob_style.h, old: 'HAL_STEADY(0x00003C)', new: 'HAL_STEADY(0x000C50)'}
  - {file: oceanbattle/ob_style.h, old: 'HAL_STEADY(0x001800)', new: 'HAL_STEADY(0x041400)'}
  - {file: oceanbattle/ob_style.h, old: 'HAL_STEADY(0xFF00FF)', new: 'HAL_STEADY(0x00FFFF)'}
  - {file: oceanbattle/ob_style.h, old: 'HAL_PULSE(0xFFFFFF, 1000)', new: 'HAL_PULSE(0xFFFFFF, 800)'}
  - {file: oceanbattle/ob_style.h, old: 'HAL_BLINK(0xFFC000, 500)', new: 'HAL_BLINK(0xFFC000, 300)'}
  - {file: oceanbattle/ob_style.h, old: 'HAL_BLINK(0xFFC000, 120)', new: 'HAL_BLINK(0xFFC000, 100)'}
  - {file: oceanbattle/ob_style.h, old: 'HAL_BLINK(0xFF0000, 240)', new: 'HAL_BLINK(0xFF0000, 160)'}
  - {file: oceanbattle/ob_style.h, old: 'HAL_BLINK(0xFF5000, 160)', new: 'HAL_BLINK(0xA000FF, 200)'}

  # Texts
  - {file: oceanbattle/ob_words.c, old: '"PRESS DIAL TO START"', new: '"Push the knob"'}
  - {file: oceanbattle/ob_words.c, old: '"VOLUME #"', new: '"Sound: #/10"'}
  - {file: oceanbattle/ob_words.c, old: '"WAITING FOR HOST"', new: '"Your friend is choosing"'}
  - {file: oceanbattle/ob_words.c, old: '"> $"', new: '"[$]"'}
  - {file: oceanbattle/ob_words.c, old: '"($)"', new: '"-$-"'}
  - {file: oceanbattle/ob_words.c, old: '"$: ON"', new: '"$ yes"'}
  - {file: oceanbattle/ob_words.c, old: '"$: OFF"', new: '"$ no"'}
  - {file: oceanbattle/ob_words.c, old: '"SHIPS MUST HAVE NO GAPS"', new: '"Mind the gap"'}
  - {file: oceanbattle/ob_words.c, old: '"SHOTS LEFT: #"', new: '"# to go"'}
  - {file: oceanbattle/ob_words.c, old: '"ALREADY FIRED"', new: '"Not there again"'}
  - {file: oceanbattle/ob_words.c, old: '"YOU WIN"', new: '"Victory!"'}
  - {file: oceanbattle/ob_words.c, old: '"YOU LOSE"', new: '"All hands lost"'}
  - {file: oceanbattle/ob_words.c, old: '"LINK LOST"', new: '"Check the cable"'}

  # Menus
  - file: oceanbattle/ob_words.c
    old: '{{OB_DUEL, "TWO PLAYERS"}, {OB_SOLO, "SOLO"}}'
    new: '{{OB_SOLO, "SOLO"}, {OB_DUEL, "With a friend"}}'
  - file: oceanbattle/ob_words.c
    old: '{{6, "6 X 6"}, {8, "8 X 8"}, {10, "10 X 10"}, {12, "12 X 12"}}'
    new: '{{10, "Sea"}, {12, "Ocean"}, {6, "Pond"}, {8, "Lake"}}'
  - {file: oceanbattle/ob_words.c, old: '{OB_START, "START"},', new: ''}
  - {file: oceanbattle/ob_words.c, old: '"ANNOUNCE SHIP SUNK"},', new: '"ANNOUNCE SHIP SUNK"}, {OB_START, "Set sail"},'}
  - file: oceanbattle/ob_words.c
    old: '{{OB_AUTO, "AUTO"}, {OB_MANUAL, "MANUAL"}}'
    new: '{{OB_MANUAL, "MANUAL"}, {OB_AUTO, "AUTO"}}'
  - file: oceanbattle/ob_words.c
    old: '{{OB_OK, "OK"}, {OB_SHUFFLE, "SHUFFLE"}}'
    new: '{{OB_SHUFFLE, "SHUFFLE"}, {OB_OK, "OK"}}'
  - file: oceanbattle/ob_words.c
    old: '{{OB_NEW_GAME, "NEW GAME"}, {OB_BACK_TO_TITLE, "BACK TO TITLE"}}'
    new: '{{OB_BACK_TO_TITLE, "Quit"}, {OB_NEW_GAME, "Again"}}'

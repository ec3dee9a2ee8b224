/* The board has 4 MB of each. These are the sizes of a small microcontroller, so that the firmware stays fit for one. */
MEMORY {
    FLASH (rx) : ORIGIN = 0x00000000, LENGTH = 256K
    RAM (rw) : ORIGIN = 0x20000000, LENGTH = 64K
}

ENTRY(reset)

SECTIONS {
    .text : { KEEP(*(.vectors)) *(.text*) *(.rodata*) . = ALIGN(4); } > FLASH

    /* The stack comes first, so that an overflow leaves RAM and does not run into the variables. */
    .stack (NOLOAD) : { . += 8K; stack_top = .; } > RAM
    .bss (NOLOAD) : { bss_start = .; *(.bss*) *(COMMON) . = ALIGN(4); bss_end = .; } > RAM
    .data : { data_start = .; *(.data*) . = ALIGN(4); data_end = .; } > RAM AT > FLASH
    data_image = LOADADDR(.data);

    /DISCARD/ : { *(.ARM.exidx*) }
}

; A stand-in for a DOS board, with its caller on the port COM (1 or 2). Like a real one, it takes keys by interrupt, and
; stays in memory while a door runs. D runs DOOR.BAT, other keys are echoed, and a hang-up ends it.
; With DIAL, its line is a soft modem, and it calls the caller on that port.

        cpu 8086
        org 100h

UART    equ 3F8h - 100h * (COM - 1)
IRQ     equ 5 - COM
%ifdef DIAL
CARRIER equ 80h                 ; DCD
%else
CARRIER equ 20h                 ; DSR
%endif

%macro put 2
        mov dx, UART + %1
        mov al, %2
        out dx, al
%endmacro

        mov sp, stack
        mov ah, 4Ah             ; leave memory for the door
        mov bx, 100h
        int 21h
        mov [launch + 4], cs
        mov ax, 2508h + IRQ
        mov dx, take_key
        int 21h
        put 3, 80h              ; 115,200 baud, 8N1
        put 0, 1
        put 1, 0
        put 3, 03h
        put 4, 0Bh              ; DTR, RTS and interrupts
        put 1, 01h
        in al, 21h
        and al, ~(1 << IRQ)
        out 21h, al

%ifdef DIAL
        mov si, dial
        call say
        mov dx, UART + 6
ring:   in al, dx
        test al, CARRIER
        jz ring
        mov cx, 3               ; let the modem's echo pass
        mov ah, 86h
        int 15h
        mov byte [key], 0
%endif

menu:   mov si, prompt
        call say
idle:   hlt
        mov dx, UART + 6
        in al, dx
        test al, CARRIER
        jz hung_up
        xor al, al
        xchg al, [key]
        test al, al
        jz idle
        cmp al, 'D'
        je door
        call send
        jmp idle

door:   mov ax, 4B00h
        mov dx, shell
        mov bx, launch
        int 21h
        mov ah, 3Ch             ; keep the board's own screen, in the file SCREEN
        xor cx, cx
        mov dx, screen
        int 21h
        mov bx, ax
        push ds
        mov ax, 0B800h
        mov ds, ax
        mov ah, 40h
        mov cx, 80 * 25 * 2
        xor dx, dx
        int 21h
        pop ds
        mov ah, 3Eh
        int 21h
        jmp menu

hung_up:
        put 1, 0
        int 20h

say:    lodsb
        call send
        cmp byte [si], 0
        jne say
        ret

send:   mov ah, al
        mov dx, UART + 5
.wait:  in al, dx
        test al, 20h
        jz .wait
        put 0, ah
        ret

take_key:
        push ax
        push dx
        mov dx, UART
        in al, dx
        mov [cs:key], al
        mov al, 20h
        out 20h, al
        pop dx
        pop ax
        iret

prompt: db 13, 10, "Board menu>", 0
%ifdef DIAL
dial:   db "ATE0Q1S2=255", 13, "ATDT127.0.0.1:", %str(DIAL), 13, 0
%endif
shell:  db "Z:\COMMAND.COM", 0
screen: db "SCREEN", 0
tail:   db 12, " /C DOOR.BAT", 13
launch: dw 0, tail, 0, 0, 0, 0, 0
key:    db 0
        times 256 db 0
stack:

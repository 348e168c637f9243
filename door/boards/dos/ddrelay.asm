; DDRELAY joins a DOS board's caller to Double Dealer, by dialling the node's port on DOSBox's soft modem.
;
;     DDRELAY SETTINGS COM NODE      the caller's COM port (0: a local login) and the node
;     DDRELAY SETTINGS [DROPFILE]    the same, from lines 1 and 4 of a DOOR.SYS
;
; SETTINGS holds the modem's COM port, node 1's TCP port, the number of nodes, and the key, a space
; between each. The errorlevel is 0 after a quit or a hang-up, and 1 if there was no game.
; `make relay` builds it. door/lines/relay.py is the other end.

        cpu 8086
        org 100h

CR              equ 13
LF              equ 10
ASK_FOR_KEY     equ 5           ; the server's first byte
KEY_LENGTH      equ 32
ESCAPE          equ 255         ; the modem's, as S2 sets it: in place of the + that callers type
TEXT_LENGTH     equ 80          ; as much of a file as is read
SECOND          equ 18          ; in ticks of the BIOS clock
QUIET           equ 3           ; ticks with no byte, after which the modem has no more

; A UART's registers, from its base address, and their bits.
IER             equ 1           ; interrupt enable
FCR             equ 2           ; FIFO control
LCR             equ 3           ; line control
MCR             equ 4           ; modem control
LSR             equ 5           ; line status
MSR             equ 6           ; modem status
FIFO_ON         equ 07h         ; FCR: and emptied
EIGHT_BITS      equ 03h         ; LCR: with no parity, and one stop bit
SET_SPEED       equ 80h         ; LCR: the first two registers are the divisor
DTR_RTS         equ 03h         ; MCR
HAS_BYTE        equ 01h         ; LSR
HAS_ROOM        equ 20h
ALL_SENT        equ 40h
CTS             equ 10h         ; MSR
DSR             equ 20h
DCD             equ 80h

%macro get 2                    ; UART, register: into AL. It changes DX.
        mov dx, [%1]
        add dx, %2
        in al, dx
%endmacro

%macro put 3                    ; UART, register, value. It changes AL and DX.
        mov dx, [%1]
        add dx, %2
        mov al, %3
        out dx, al
%endmacro

%macro or_fail 2                ; the condition on which to go on, and the words for otherwise
        j%+1 %%fine
        mov si, %2
        jmp fail
%%fine:
%endmacro


; ---- Who is calling

start:  cld
        mov si, 81h             ; the command line
        call next_word
        mov [settings_name], bx
        cmp byte [bx], 0
        or_fail ne, usage
        call next_word
        mov di, bx
        call next_word
        cmp byte [bx], 0
        je .drop_file
        mov si, bx
        call number
        mov [node], ax
        mov si, di
        jmp .com_port

.drop_file:
        mov dx, di
        cmp byte [di], 0
        jne .named
        mov dx, door_sys
.named: call read_file
        or_fail nc, no_drop_file
        mov di, text
        mov cx, TEXT_LENGTH
        mov al, LF
%rep 3
        repne scasb
%endrep
        or_fail e, no_drop_file
        mov si, di
        call number
        mov [node], ax
        mov si, text

.com_port:
        call number
        test ax, ax
        or_fail nz, local_login
        call uart
        or_fail nc, no_com_port
        mov [caller], ax
        get caller, IER         ; the board's interrupt handler is still there, and would take every key
        mov [board_interrupts], al
        put caller, IER, 0
        get caller, MSR         ; some lines never raise DCD, or CTS: heed the signals that are up now
        mov [signals], al
        test al, DCD | DSR
        or_fail nz, no_caller


; ---- Where to dial

        mov dx, [settings_name]
        call read_file
        or_fail nc, no_settings
        mov si, text
        call number
        call uart
        or_fail nc, no_settings
        cmp ax, [caller]
        or_fail ne, same_port
        mov bp, ax
        call number
        mov [port], ax
        call number
        mov [key], si
        cmp byte [si + KEY_LENGTH - 1], ' '
        or_fail a, no_settings
        mov bx, [node]
        dec bx
        cmp bx, ax
        or_fail b, no_node
        add [port], bx
        mov [modem], bp


; ---- Dialling

        put modem, MCR, 0       ; hang up, should an earlier run have been cut short
        put modem, LCR, SET_SPEED
        put modem, 0, 1         ; 115,200 baud
        put modem, 1, 0
        put modem, LCR, EIGHT_BITS
        put modem, IER, 0
        put modem, FCR, FIFO_ON
        get modem, IER
        test al, al
        or_fail z, no_modem     ; there is no UART
.drain: mov cx, QUIET           ; the modem may still hold some of the last caller's screen
        call await_byte
        jnc .drain

        put modem, MCR, DTR_RTS
        mov si, prepare
        call command
.ok:    mov cx, SECOND
        call await_byte
        or_fail nc, no_modem
        cmp al, 'K'
        jne .ok

        mov si, dial
        call command
        mov ax, [port]
        call send_number
        mov al, CR
        call send_modem
        mov cx, 2 * SECOND
.answer:
        call await_byte
        jnc .heard
        call server_is_on
        or_fail nz, no_server
        mov cx, 10 * SECOND     ; it is there, and busy
        call await_byte
        or_fail nc, no_server
.heard: cmp al, CR              ; the end of the modem's OK
        je .answer
        cmp al, LF
        je .answer
        cmp al, ASK_FOR_KEY     ; any other port might show the key to the caller
        or_fail e, wrong_server

        mov si, [key]
        mov cx, KEY_LENGTH
.key:   call server_is_on       ; or the modem would take the key for a command, and log it
        jz .sent
        lodsb
        call send_modem
        loop .key
.sent:  mov si, playing
        call print


; ---- The call. A byte is read only when the other side has room for it, so none is lost.

relay:  call caller_is_on
        jne done
        call server_is_on
        jz last_words

        get modem, LSR
        mov bl, al
        get caller, LSR
        mov bh, al
        or al, bl
        test al, HAS_BYTE
        jnz .screen
        call nap
        jmp relay

.screen:
        test bl, HAS_BYTE
        jz .key
        call caller_has_room
        jz .key
        get modem, 0
        mov dx, [caller]
        out dx, al
.key:   test bh, HAS_BYTE
        jz relay
        test bl, HAS_ROOM
        jz relay
        get caller, 0
        cmp al, ESCAPE          ; a caller must never reach the modem's commands
        je relay
        mov dx, [modem]
        out dx, al
        jmp relay

last_words:                     ; the server has hung up, and the modem still holds its goodbye
        mov cx, QUIET
        call await_byte
        jc done
        call send_caller
        jmp last_words

done:   mov bl, 0
        jmp exit


; ---- Ending

; Show the words at SI to the sysop and the caller. Boards clear the screen after a door, so wait for a key.
fail:   push si
        call print
        pop si
        cmp word [caller], 0
        je .pause
.tell:  lodsb
        test al, al
        jz .forget
        call send_caller
        jmp .tell
.forget:                        ; keys that were pressed before the words showed
        call callers_key
        jnz .forget
.pause: mov cx, 5 * SECOND
.wait:  mov ah, 1               ; a key at the board's own keyboard?
        int 16h
        jz .caller
        mov ah, 0
        int 16h
        jmp .read
.caller:
        call callers_key
        jnz .read
        call caller_is_on
        jne .read
        call count_down
        jnz .wait
.read:  mov bl, 1

; Leave with errorlevel BL. The caller's DTR is never touched, so the caller stays on.
exit:   cmp word [modem], 0
        je .caller
        put modem, MCR, 0       ; hang up
.caller:
        cmp word [caller], 0
        je .alarm
        mov cx, SECOND          ; the board may reset the UART, with our last byte still in it
.flush: get caller, LSR
        test al, ALL_SENT
        jnz .give_back
        call count_down
        jnz .flush
.give_back:
        put caller, IER, [board_interrupts]
.alarm: cmp byte [alarm], 0     ; or the BIOS would write in memory that is no longer ours
        jne .dos
        mov ax, 8301h
        int 15h
.dos:   mov al, bl
        mov ah, 4Ch
        int 21h


; ---- The two lines. These change AX and DX.

; ZF is set while the caller is on, and when there is none.
caller_is_on:
        cmp word [caller], 0
        je .known
        get caller, MSR
        not al
        and al, [signals]
        test al, DCD | DSR
.known: ret

; ZF is clear if the caller's UART, and a real modem behind it, can take a byte.
caller_has_room:
        get caller, MSR
        mov ah, [signals]
        not ah
        or al, ah
        test al, CTS
        jz .known
        get caller, LSR
        test al, HAS_ROOM
.known: ret

; Take a key from the caller. ZF is set if there was none.
callers_key:
        cmp word [caller], 0
        je .known
        get caller, LSR
        test al, HAS_BYTE
        jz .known
        mov dx, [caller]
        in al, dx
.known: ret

; Send AL to the caller, unless they hang up first.
send_caller:
        push ax
.wait:  call caller_is_on
        jne .gone
        call caller_has_room
        jz .wait
        pop ax
        mov dx, [caller]
        out dx, al
        ret
.gone:  pop ax
        ret

; ZF is clear while the modem is connected.
server_is_on:
        get modem, MSR
        test al, DCD
        ret

; Wait CX ticks at most for the modem's next byte, which comes in AL. CF is set if none does.
await_byte:
        get modem, LSR
        test al, HAS_BYTE
        jnz .byte
        call count_down
        jnz await_byte
        stc
        ret
.byte:  get modem, 0
        clc
        ret

; Send the modem the text at SI.
command:
        lodsb
        test al, al
        jz .end
        call send_modem
        jmp command
.end:   ret

; Send the modem AX, in decimal. It changes BX too.
send_number:
        xor dx, dx
        mov bx, 10
        div bx
        push dx
        test ax, ax
        jz .digit
        call send_number
.digit: pop ax
        add al, '0'
        ; and on into send_modem

; Send the modem AL.
send_modem:
        push ax
.wait:  get modem, LSR
        test al, HAS_ROOM
        jz .wait
        pop ax
        mov dx, [modem]
        out dx, al
        ret

; The base address of COM port AX, in AX. CF is set if there is no such port.
uart:   dec ax
        cmp ax, 4
        jae .none
        mov bx, ax
        shl bx, 1               ; which clears CF
        mov ax, [uarts + bx]
        ret
.none:  stc
        ret


; ---- Time. These change AX and DX.

; Give the host's CPU back for a millisecond. HLT alone would sleep to the next tick, 55 ms away, but
; while the BIOS has an alarm set the real-time clock interrupts 1,024 times a second.
nap:    cmp byte [alarm], 0
        je .halt
        push bx
        push cx
        mov byte [alarm], 0
        mov ax, 8300h           ; set the top bit of ES:BX after CX:DX microseconds
        mov bx, alarm
        mov cx, 100h
        xor dx, dx
        int 15h
        jnc .set
        mov byte [alarm], 80h   ; another program has it
.set:   pop cx
        pop bx
.halt:  sti
        hlt
        ret

; Nap, and take one from CX if the clock has ticked. ZF is set when CX has run out.
count_down:
        call nap
        push ds
        xor ax, ax
        mov ds, ax
        mov al, [46Ch]          ; the BIOS's count. Asking it by INT 1Ah would lose DOS its midnight.
        pop ds
        cmp al, [last_tick]
        je .same
        mov [last_tick], al
        dec cx
.same:  test cx, cx
        ret


; ---- Text

; The command line's next word from SI on, ended with a zero, at BX. It is empty if there is none.
next_word:
        mov bx, si
        lodsb
        cmp al, ' '
        je next_word
.more:  cmp al, ' '
        jbe .end
        lodsb
        jmp .more
.end:   mov byte [si - 1], 0
        je .done
        dec si                  ; the line's end, where every later word is too
.done:  ret

; The first number on the line at SI, or 0, in AX. SI moves one byte past it. It changes BX, CX and DX.
number: xor bx, bx
.skip:  lodsb
        cmp al, ' '
        jb .end
        sub al, '0'
        cmp al, 9
        ja .skip
.digit: cbw
        xchg ax, bx
        mov cx, 10
        mul cx
        add bx, ax
        lodsb
        sub al, '0'
        cmp al, 9
        jbe .digit
.end:   mov ax, bx
        ret

; Read the start of the file named at DX into `text`, with zeros after it. CF is set if that fails.
read_file:
        mov di, text
        mov cx, 2 * TEXT_LENGTH
        xor al, al
        rep stosb
        mov ax, 3D40h           ; to read, shared with the other nodes
        int 21h
        jc .end
        mov bx, ax
        mov ah, 3Fh
        mov cx, TEXT_LENGTH
        mov dx, text
        int 21h
        pushf
        mov ah, 3Eh
        int 21h
        popf
.end:   ret

; Show the text at SI on the board's own screen. Not by DOS, where a Ctrl-C would end us with the UART taken.
print:  lodsb
        test al, al
        jz .end
        mov ah, 0Eh
        mov bx, 7
        int 10h
        jmp print
.end:   ret


%macro words 1+
        db CR, LF, %1, CR, LF, 0
%endmacro
%define SORRY "Sorry, Double Dealer cannot be reached. Please tell the sysop:", CR, LF

usage:          words "DDRELAY is run by DEALER.BAT, as a door of your board."
playing:        words "The caller is playing Double Dealer."
local_login:    words "Double Dealer cannot be played on a local login. Call the board,", CR, LF, \
                      "or run `doubledealer play` outside DOSBox."
no_drop_file:   words "Double Dealer cannot read DOOR.SYS. Give DEALER.BAT its full name."
no_com_port:    words "Double Dealer needs the caller on COM1, COM2, COM3 or COM4."
no_caller:      words "The caller's COM port has no carrier."
no_settings:    words SORRY, "DDRELAY.CFG is missing or damaged. Run setup again."
same_port:      words SORRY, "the caller is on the relay's own COM port. Run setup with another --modem."
no_node:        words SORRY, "this node has no port. Run setup with more --nodes."
no_modem:       words SORRY, "DOSBox has no modem for the relay. Add the serial line that setup prints."
no_server:      words SORRY, "its server is not running."
wrong_server:   words SORRY, "this node's port is not the relay's. Use the serve command that setup prints."

prepare:        db CR, "ATE0Q0V1S2=255", CR, 0
dial:           db "ATQ1", CR, "ATDT127.0.0.1:", 0      ; Q1: no CONNECT or NO CARRIER for the caller to see
door_sys:       db "DOOR.SYS", 0
uarts:          dw 3F8h, 2F8h, 3E8h, 2E8h

caller:         dw 0            ; each UART's base address, once it is ours
modem:          dw 0
alarm:          db 80h          ; 0 while it is set

        section .bss
settings_name:  resw 1
node:           resw 1
port:           resw 1
key:            resw 1          ; where it is in `text`
board_interrupts: resb 1
signals:        resb 1
last_tick:      resb 1
text:           resb 2 * TEXT_LENGTH

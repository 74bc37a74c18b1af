; A per-user installer. The person's data is in $LOCALAPPDATA\max, which nothing here touches.
Target amd64-unicode
!include MUI2.nsh
!include LogicLib.nsh

!define ENTRY "Software\Microsoft\Windows\CurrentVersion\Uninstall\MAX"
!define WEBVIEW2 "Microsoft\EdgeUpdate\Clients\{F3017226-FE2A-4295-8BDF-00C3A9A7E4C5}"

Name "MAX ${VERSION}"
OutFile "${INSTALLER}"
InstallDir "$LOCALAPPDATA\Programs\MAX"
RequestExecutionLevel user
ManifestDPIAware true
!uninstfinalize './sign.sh "%1"' = 0

!define MUI_ICON "../icons/max.ico"
!define MUI_UNICON "../icons/max.ico"
!define MUI_FINISHPAGE_RUN "$INSTDIR\max-supervisor.exe"
!insertmacro MUI_PAGE_WELCOME
!insertmacro MUI_PAGE_INSTFILES
!insertmacro MUI_PAGE_FINISH
!insertmacro MUI_UNPAGE_CONFIRM
!insertmacro MUI_UNPAGE_INSTFILES
!insertmacro MUI_LANGUAGE English

; The installer downloads nothing: it offers the maker's page.
!macro Missing TEXT PAGE
  DetailPrint "${TEXT} Get it from ${PAGE}"
  ${If} ${Cmd} `MessageBox MB_YESNO|MB_ICONINFORMATION "${TEXT}$\n$\nOpen its download page?" /SD IDNO IDYES`
    ExecShell open "${PAGE}"
  ${EndIf}
!macroend

; Windows does not let a running program be deleted.
!macro RemoveProgram
  ${Do}
    Delete "$INSTDIR\max.exe"
    ${IfNot} ${FileExists} "$INSTDIR\max.exe"
      ${Break}
    ${ElseIf} ${Cmd} `MessageBox MB_RETRYCANCEL "MAX is running. Quit it, then try again." /SD IDCANCEL IDCANCEL`
      Abort
    ${EndIf}
  ${Loop}
  Delete "$INSTDIR\max-supervisor.exe"
  RMDir /r "$INSTDIR\lib\espeak-ng-data"
!macroend

Section MAX
  !insertmacro RemoveProgram
  SetOutPath "$INSTDIR"
  File /r "${FILES}/*"
  WriteUninstaller "$INSTDIR\uninstall.exe"
  CreateShortcut "$SMPROGRAMS\MAX.lnk" "$INSTDIR\max-supervisor.exe" "" "$INSTDIR\max.exe"
  WriteRegStr HKCU "${ENTRY}" DisplayName MAX
  WriteRegStr HKCU "${ENTRY}" DisplayVersion "${VERSION}"
  WriteRegStr HKCU "${ENTRY}" DisplayIcon "$INSTDIR\max.exe"
  WriteRegStr HKCU "${ENTRY}" UninstallString '"$INSTDIR\uninstall.exe"'
  WriteRegDWORD HKCU "${ENTRY}" NoModify 1
  WriteRegDWORD HKCU "${ENTRY}" NoRepair 1
SectionEnd

Section Prerequisites
  ReadRegStr $0 HKLM "Software\WOW6432Node\${WEBVIEW2}" pv
  ReadRegStr $1 HKCU "Software\${WEBVIEW2}" pv
  ${If} "$0$1" == ""
  ${OrIf} "$0$1" == "0.0.0.0"
    !insertmacro Missing "MAX needs Microsoft's WebView2 runtime for its window." "https://developer.microsoft.com/microsoft-edge/webview2"
  ${EndIf}
  ${IfNot} ${FileExists} "$SYSDIR\vcruntime140_1.dll"
    !insertmacro Missing "MAX needs Microsoft's Visual C++ runtime to hear and speak." "https://aka.ms/vs/17/release/vc_redist.x64.exe"
  ${EndIf}
  SearchPath $0 ollama.exe
  ${If} $0 == ""
  ${AndIfNot} ${FileExists} "$LOCALAPPDATA\Programs\Ollama\ollama.exe"
    !insertmacro Missing "Without Ollama, MAX runs its skills but answers no open questions." "https://ollama.com/download"
  ${EndIf}
SectionEnd

Section Uninstall
  !insertmacro RemoveProgram
  RMDir /r "$INSTDIR\licences"
  Delete "$INSTDIR\lib\*.onnx"
  Delete "$INSTDIR\lib\onnxruntime.dll"
  Delete "$INSTDIR\lib\espeak-ng.exe"
  RMDir "$INSTDIR\lib"
  Delete "$INSTDIR\uninstall.exe"
  RMDir "$INSTDIR"
  Delete "$SMPROGRAMS\MAX.lnk"
  DeleteRegValue HKCU "Software\Microsoft\Windows\CurrentVersion\Run" MAX
  DeleteRegKey HKCU "${ENTRY}"
SectionEnd

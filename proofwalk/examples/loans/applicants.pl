% Synthetic applicants, written by scripts/loans.py.
income(maria, 2200). job(maria, unqualified). age(maria, 35). home(maria, rented).
income(tom, 2600). job(tom, qualified). age(tom, 36). home(tom, rented).
income(aisha, 3200). job(aisha, unqualified). age(aisha, 47). home(aisha, owned). account(aisha).
income(lars, 1700). job(lars, qualified). age(lars, 52). home(lars, owned). account(lars).
income(a5, 2200). job(a5, qualified). age(a5, 30). home(a5, owned). account(a5).
income(a6, 3000). job(a6, unqualified). age(a6, 47). home(a6, owned). account(a6).
income(a7, 1700). job(a7, unqualified). age(a7, 35). home(a7, rented).
income(a8, 3000). job(a8, unqualified). age(a8, 45). home(a8, rented).
income(a9, 2600). job(a9, qualified). age(a9, 22). home(a9, rented). account(a9).
income(a10, 2800). job(a10, qualified). age(a10, 35). home(a10, rented).
income(a11, 3000). job(a11, unqualified). age(a11, 39). home(a11, rented). account(a11).
income(a12, 2400). job(a12, unqualified). age(a12, 31). home(a12, owned).
income(a13, 3200). job(a13, qualified). age(a13, 27). home(a13, owned).
income(a14, 2000). job(a14, unqualified). age(a14, 45). home(a14, owned).
income(a15, 3200). job(a15, qualified). age(a15, 31). home(a15, owned). account(a15).
income(a16, 3200). job(a16, unqualified). age(a16, 40). home(a16, owned).
income(a17, 2400). job(a17, unqualified). age(a17, 35). home(a17, owned).
income(a18, 3200). job(a18, unqualified). age(a18, 24). home(a18, rented). account(a18).
income(a19, 2200). job(a19, unqualified). age(a19, 33). home(a19, rented). account(a19).
income(a20, 3000). job(a20, qualified). age(a20, 31). home(a20, owned).
income(a21, 2200). job(a21, qualified). age(a21, 38). home(a21, rented). account(a21).
income(a22, 2400). job(a22, qualified). age(a22, 34). home(a22, owned).
income(a23, 3000). job(a23, unqualified). age(a23, 43). home(a23, rented).
income(a24, 2800). job(a24, qualified). age(a24, 38). home(a24, rented).
income(a25, 2800). job(a25, qualified). age(a25, 37). home(a25, rented).
income(a26, 3200). job(a26, unqualified). age(a26, 37). home(a26, owned).
income(a27, 2600). job(a27, qualified). age(a27, 39). home(a27, owned).
income(a28, 3000). job(a28, qualified). age(a28, 47). home(a28, rented). account(a28).
income(a29, 3200). job(a29, qualified). age(a29, 24). home(a29, owned).
income(a30, 1700). job(a30, qualified). age(a30, 24). home(a30, owned).
income(a31, 1700). job(a31, unqualified). age(a31, 29). home(a31, rented). account(a31).
income(a32, 2600). job(a32, unqualified). age(a32, 24). home(a32, owned). account(a32).
income(a33, 3200). job(a33, qualified). age(a33, 43). home(a33, owned). account(a33).
income(a34, 3000). job(a34, unqualified). age(a34, 37). home(a34, rented). account(a34).
income(a35, 2500). job(a35, unqualified). age(a35, 32). home(a35, rented). account(a35).
income(a36, 2500). job(a36, qualified). age(a36, 30). home(a36, rented).
income(a37, 2800). job(a37, qualified). age(a37, 29). home(a37, rented). account(a37).
income(a38, 1700). job(a38, qualified). age(a38, 36). home(a38, owned).
income(a39, 3200). job(a39, qualified). age(a39, 42). home(a39, owned).
income(a40, 2400). job(a40, qualified). age(a40, 34). home(a40, owned).
income(a41, 2800). job(a41, qualified). age(a41, 45). home(a41, rented). account(a41).
income(a42, 1700). job(a42, unqualified). age(a42, 24). home(a42, owned).
income(a43, 2500). job(a43, qualified). age(a43, 35). home(a43, rented).
income(a44, 1700). job(a44, qualified). age(a44, 40). home(a44, owned).
income(a45, 2200). job(a45, qualified). age(a45, 34). home(a45, rented). account(a45).
income(a46, 2400). job(a46, unqualified). age(a46, 40). home(a46, rented). account(a46).
income(a47, 2800). job(a47, unqualified). age(a47, 38). home(a47, owned). account(a47).
income(a48, 2800). job(a48, unqualified). age(a48, 22). home(a48, owned). account(a48).
income(a49, 2200). job(a49, unqualified). age(a49, 35). home(a49, rented). account(a49).
income(a50, 2800). job(a50, unqualified). age(a50, 48). home(a50, owned).
income(a51, 3200). job(a51, qualified). age(a51, 24). home(a51, rented).
income(a52, 2200). job(a52, qualified). age(a52, 27). home(a52, rented).
income(a53, 2500). job(a53, unqualified). age(a53, 41). home(a53, owned).
income(a54, 2600). job(a54, unqualified). age(a54, 32). home(a54, rented). account(a54).
income(a55, 3000). job(a55, qualified). age(a55, 40). home(a55, rented).
income(a56, 2600). job(a56, qualified). age(a56, 35). home(a56, rented). account(a56).
income(a57, 2200). job(a57, unqualified). age(a57, 25). home(a57, owned).
income(a58, 2000). job(a58, qualified). age(a58, 40). home(a58, owned). account(a58).
income(a59, 2600). job(a59, unqualified). age(a59, 40). home(a59, rented).
income(a60, 3000). job(a60, unqualified). age(a60, 25). home(a60, owned).
income(a61, 1700). job(a61, qualified). age(a61, 24). home(a61, rented). account(a61).
income(a62, 2400). job(a62, qualified). age(a62, 47). home(a62, owned).
income(a63, 2200). job(a63, qualified). age(a63, 36). home(a63, rented). account(a63).
income(a64, 2200). job(a64, qualified). age(a64, 35). home(a64, owned).
income(a65, 3200). job(a65, unqualified). age(a65, 39). home(a65, owned). account(a65).
income(a66, 2600). job(a66, qualified). age(a66, 28). home(a66, rented).
income(a67, 1700). job(a67, qualified). age(a67, 47). home(a67, owned).
income(a68, 2600). job(a68, unqualified). age(a68, 34). home(a68, rented). account(a68).
income(a69, 2000). job(a69, unqualified). age(a69, 41). home(a69, rented).
income(a70, 2500). job(a70, qualified). age(a70, 47). home(a70, owned).
income(a71, 2600). job(a71, unqualified). age(a71, 27). home(a71, owned).
income(a72, 2400). job(a72, qualified). age(a72, 33). home(a72, owned). account(a72).
income(a73, 2000). job(a73, unqualified). age(a73, 24). home(a73, owned).
income(a74, 2400). job(a74, unqualified). age(a74, 31). home(a74, rented). account(a74).
income(a75, 2600). job(a75, unqualified). age(a75, 29). home(a75, rented). account(a75).
income(a76, 2400). job(a76, qualified). age(a76, 22). home(a76, owned).
income(a77, 2000). job(a77, unqualified). age(a77, 39). home(a77, rented).
income(a78, 1700). job(a78, qualified). age(a78, 31). home(a78, owned).
income(a79, 3000). job(a79, unqualified). age(a79, 26). home(a79, owned). account(a79).
income(a80, 2000). job(a80, qualified). age(a80, 27). home(a80, rented).
income(a81, 2600). job(a81, unqualified). age(a81, 25). home(a81, owned).
income(a82, 2200). job(a82, qualified). age(a82, 26). home(a82, rented).
income(a83, 2600). job(a83, qualified). age(a83, 27). home(a83, rented). account(a83).
income(a84, 1700). job(a84, qualified). age(a84, 30). home(a84, owned).
income(a85, 2800). job(a85, unqualified). age(a85, 39). home(a85, owned). account(a85).
income(a86, 1700). job(a86, unqualified). age(a86, 48). home(a86, owned). account(a86).
income(a87, 3000). job(a87, qualified). age(a87, 47). home(a87, owned).
income(a88, 1700). job(a88, qualified). age(a88, 44). home(a88, rented). account(a88).
income(a89, 2200). job(a89, qualified). age(a89, 30). home(a89, owned).
income(a90, 2800). job(a90, unqualified). age(a90, 27). home(a90, rented).
income(a91, 3000). job(a91, qualified). age(a91, 27). home(a91, owned).
income(a92, 2400). job(a92, qualified). age(a92, 32). home(a92, owned). account(a92).
income(a93, 2400). job(a93, unqualified). age(a93, 32). home(a93, owned).
income(a94, 2400). job(a94, qualified). age(a94, 24). home(a94, owned).
income(a95, 2200). job(a95, qualified). age(a95, 31). home(a95, owned). account(a95).
income(a96, 3200). job(a96, unqualified). age(a96, 27). home(a96, owned).
income(a97, 2000). job(a97, qualified). age(a97, 41). home(a97, owned).
income(a98, 2200). job(a98, qualified). age(a98, 30). home(a98, rented). account(a98).
income(a99, 3000). job(a99, unqualified). age(a99, 44). home(a99, owned).
income(a100, 3200). job(a100, qualified). age(a100, 39). home(a100, rented).
income(a101, 3200). job(a101, qualified). age(a101, 47). home(a101, rented). account(a101).
income(a102, 2500). job(a102, qualified). age(a102, 26). home(a102, rented).
income(a103, 3000). job(a103, qualified). age(a103, 34). home(a103, owned).
income(a104, 2800). job(a104, qualified). age(a104, 32). home(a104, owned). account(a104).
income(a105, 2400). job(a105, qualified). age(a105, 35). home(a105, owned).
income(a106, 2000). job(a106, unqualified). age(a106, 30). home(a106, rented). account(a106).
income(a107, 2400). job(a107, unqualified). age(a107, 40). home(a107, rented). account(a107).
income(a108, 2500). job(a108, qualified). age(a108, 27). home(a108, rented). account(a108).
income(a109, 2500). job(a109, unqualified). age(a109, 40). home(a109, owned).
income(a110, 2200). job(a110, unqualified). age(a110, 37). home(a110, rented). account(a110).
income(a111, 2400). job(a111, unqualified). age(a111, 28). home(a111, rented). account(a111).
income(a112, 1700). job(a112, qualified). age(a112, 40). home(a112, owned).
income(a113, 2200). job(a113, qualified). age(a113, 38). home(a113, owned). account(a113).
income(a114, 2800). job(a114, unqualified). age(a114, 46). home(a114, rented).
income(a115, 2000). job(a115, unqualified). age(a115, 44). home(a115, owned). account(a115).
income(a116, 3200). job(a116, unqualified). age(a116, 32). home(a116, owned).
income(a117, 2000). job(a117, unqualified). age(a117, 34). home(a117, rented). account(a117).
income(a118, 2500). job(a118, qualified). age(a118, 36). home(a118, owned).
income(a119, 2500). job(a119, qualified). age(a119, 36). home(a119, rented).
income(a120, 2600). job(a120, qualified). age(a120, 43). home(a120, owned). account(a120).
income(a121, 2800). job(a121, unqualified). age(a121, 41). home(a121, rented).
income(a122, 3000). job(a122, qualified). age(a122, 42). home(a122, owned).
income(a123, 1700). job(a123, unqualified). age(a123, 45). home(a123, owned).
income(a124, 2500). job(a124, qualified). age(a124, 46). home(a124, rented). account(a124).
income(a125, 2600). job(a125, unqualified). age(a125, 47). home(a125, owned).
income(a126, 2200). job(a126, unqualified). age(a126, 48). home(a126, rented). account(a126).
income(a127, 3000). job(a127, qualified). age(a127, 30). home(a127, owned).
income(a128, 2000). job(a128, unqualified). age(a128, 24). home(a128, rented).
income(a129, 2200). job(a129, qualified). age(a129, 44). home(a129, owned). account(a129).
income(a130, 2500). job(a130, qualified). age(a130, 38). home(a130, owned). account(a130).
income(a131, 2500). job(a131, qualified). age(a131, 24). home(a131, owned).
income(a132, 3000). job(a132, qualified). age(a132, 27). home(a132, owned). account(a132).
income(a133, 2600). job(a133, qualified). age(a133, 34). home(a133, rented).
income(a134, 3000). job(a134, unqualified). age(a134, 41). home(a134, rented). account(a134).
income(a135, 2500). job(a135, qualified). age(a135, 43). home(a135, owned). account(a135).
income(a136, 2600). job(a136, unqualified). age(a136, 46). home(a136, owned). account(a136).
income(a137, 2400). job(a137, qualified). age(a137, 42). home(a137, owned).
income(a138, 2200). job(a138, unqualified). age(a138, 36). home(a138, rented).
income(a139, 2200). job(a139, unqualified). age(a139, 33). home(a139, owned). account(a139).
income(a140, 2400). job(a140, qualified). age(a140, 44). home(a140, owned). account(a140).
income(a141, 2000). job(a141, qualified). age(a141, 29). home(a141, owned). account(a141).
income(a142, 2000). job(a142, qualified). age(a142, 23). home(a142, rented). account(a142).
income(a143, 2400). job(a143, qualified). age(a143, 37). home(a143, owned).
income(a144, 2600). job(a144, unqualified). age(a144, 25). home(a144, rented).
income(a145, 2000). job(a145, qualified). age(a145, 34). home(a145, owned). account(a145).
income(a146, 2800). job(a146, qualified). age(a146, 29). home(a146, owned). account(a146).
income(a147, 3000). job(a147, unqualified). age(a147, 28). home(a147, owned). account(a147).
income(a148, 2600). job(a148, unqualified). age(a148, 40). home(a148, rented). account(a148).
income(a149, 2000). job(a149, qualified). age(a149, 22). home(a149, owned).
income(a150, 2600). job(a150, unqualified). age(a150, 40). home(a150, rented). account(a150).
income(a151, 2800). job(a151, qualified). age(a151, 48). home(a151, rented).
income(a152, 1700). job(a152, qualified). age(a152, 34). home(a152, rented). account(a152).
income(a153, 2800). job(a153, unqualified). age(a153, 26). home(a153, owned). account(a153).
income(a154, 1700). job(a154, qualified). age(a154, 39). home(a154, rented). account(a154).
income(a155, 1700). job(a155, unqualified). age(a155, 46). home(a155, rented). account(a155).
income(a156, 2400). job(a156, qualified). age(a156, 37). home(a156, owned).
income(a157, 2400). job(a157, unqualified). age(a157, 34). home(a157, owned). account(a157).
income(a158, 2500). job(a158, qualified). age(a158, 29). home(a158, rented). account(a158).
income(a159, 2600). job(a159, unqualified). age(a159, 41). home(a159, rented).
income(a160, 2600). job(a160, unqualified). age(a160, 39). home(a160, owned). account(a160).
income(a161, 2000). job(a161, unqualified). age(a161, 45). home(a161, rented).
income(a162, 2500). job(a162, qualified). age(a162, 25). home(a162, rented). account(a162).
income(a163, 2800). job(a163, qualified). age(a163, 23). home(a163, owned).
income(a164, 3200). job(a164, unqualified). age(a164, 25). home(a164, rented).
income(a165, 2200). job(a165, qualified). age(a165, 36). home(a165, owned).
income(a166, 3000). job(a166, qualified). age(a166, 45). home(a166, rented).
income(a167, 2500). job(a167, unqualified). age(a167, 24). home(a167, owned). account(a167).
income(a168, 1700). job(a168, unqualified). age(a168, 32). home(a168, owned).
income(a169, 2800). job(a169, qualified). age(a169, 43). home(a169, owned). account(a169).
income(a170, 2400). job(a170, qualified). age(a170, 32). home(a170, owned).
income(a171, 3000). job(a171, qualified). age(a171, 26). home(a171, owned).
income(a172, 3200). job(a172, qualified). age(a172, 48). home(a172, rented).
income(a173, 2400). job(a173, unqualified). age(a173, 34). home(a173, rented).
income(a174, 2800). job(a174, unqualified). age(a174, 26). home(a174, rented).
income(a175, 2500). job(a175, unqualified). age(a175, 35). home(a175, owned). account(a175).
income(a176, 2500). job(a176, unqualified). age(a176, 45). home(a176, rented).
income(a177, 3200). job(a177, qualified). age(a177, 26). home(a177, owned). account(a177).
income(a178, 2600). job(a178, qualified). age(a178, 36). home(a178, owned).
income(a179, 3000). job(a179, unqualified). age(a179, 45). home(a179, rented).
income(a180, 1700). job(a180, qualified). age(a180, 23). home(a180, owned).
income(a181, 2400). job(a181, unqualified). age(a181, 33). home(a181, owned).
income(a182, 2800). job(a182, unqualified). age(a182, 36). home(a182, owned).
income(a183, 3200). job(a183, qualified). age(a183, 22). home(a183, rented). account(a183).
income(a184, 2200). job(a184, qualified). age(a184, 27). home(a184, rented).
income(a185, 2000). job(a185, unqualified). age(a185, 44). home(a185, owned). account(a185).
income(a186, 2000). job(a186, qualified). age(a186, 24). home(a186, rented).
income(a187, 2200). job(a187, unqualified). age(a187, 22). home(a187, owned).
income(a188, 2500). job(a188, qualified). age(a188, 28). home(a188, rented).
income(a189, 2800). job(a189, unqualified). age(a189, 43). home(a189, rented). account(a189).
income(a190, 3000). job(a190, qualified). age(a190, 48). home(a190, owned).
income(a191, 2800). job(a191, qualified). age(a191, 22). home(a191, owned).
income(a192, 3200). job(a192, unqualified). age(a192, 24). home(a192, owned). account(a192).
income(a193, 1700). job(a193, unqualified). age(a193, 36). home(a193, owned). account(a193).
income(a194, 1700). job(a194, qualified). age(a194, 48). home(a194, owned). account(a194).
income(a195, 3200). job(a195, unqualified). age(a195, 38). home(a195, owned). account(a195).
income(a196, 2500). job(a196, unqualified). age(a196, 31). home(a196, owned). account(a196).
income(a197, 2200). job(a197, qualified). age(a197, 30). home(a197, owned).
income(a198, 1700). job(a198, unqualified). age(a198, 35). home(a198, rented). account(a198).
income(a199, 2000). job(a199, qualified). age(a199, 22). home(a199, owned). account(a199).
income(a200, 2500). job(a200, unqualified). age(a200, 42). home(a200, owned).
income(a201, 2600). job(a201, unqualified). age(a201, 36). home(a201, owned).
income(a202, 2600). job(a202, qualified). age(a202, 35). home(a202, rented). account(a202).
income(a203, 2500). job(a203, unqualified). age(a203, 26). home(a203, owned).
income(a204, 2800). job(a204, unqualified). age(a204, 38). home(a204, owned). account(a204).
income(a205, 2500). job(a205, unqualified). age(a205, 32). home(a205, owned).
income(a206, 2400). job(a206, unqualified). age(a206, 34). home(a206, rented).
income(a207, 2000). job(a207, qualified). age(a207, 28). home(a207, rented).
income(a208, 1700). job(a208, qualified). age(a208, 30). home(a208, rented). account(a208).
income(a209, 2800). job(a209, qualified). age(a209, 48). home(a209, owned). account(a209).
income(a210, 1700). job(a210, qualified). age(a210, 39). home(a210, rented). account(a210).
income(a211, 2000). job(a211, unqualified). age(a211, 48). home(a211, rented).
income(a212, 2500). job(a212, unqualified). age(a212, 27). home(a212, rented). account(a212).
income(a213, 2400). job(a213, qualified). age(a213, 34). home(a213, owned). account(a213).
income(a214, 2500). job(a214, unqualified). age(a214, 34). home(a214, owned). account(a214).
income(a215, 2000). job(a215, qualified). age(a215, 34). home(a215, rented).
income(a216, 2200). job(a216, unqualified). age(a216, 35). home(a216, owned).
income(a217, 3000). job(a217, qualified). age(a217, 47). home(a217, owned).
income(a218, 3000). job(a218, qualified). age(a218, 22). home(a218, owned).
income(a219, 2500). job(a219, qualified). age(a219, 39). home(a219, owned).
income(a220, 2000). job(a220, qualified). age(a220, 38). home(a220, rented). account(a220).
income(a221, 2800). job(a221, qualified). age(a221, 26). home(a221, owned). account(a221).
income(a222, 3200). job(a222, qualified). age(a222, 39). home(a222, rented).
income(a223, 2800). job(a223, unqualified). age(a223, 30). home(a223, owned). account(a223).
income(a224, 2500). job(a224, unqualified). age(a224, 28). home(a224, owned). account(a224).
income(a225, 2400). job(a225, unqualified). age(a225, 27). home(a225, rented).
income(a226, 3000). job(a226, qualified). age(a226, 23). home(a226, rented).
income(a227, 2400). job(a227, unqualified). age(a227, 41). home(a227, owned). account(a227).
income(a228, 2000). job(a228, qualified). age(a228, 26). home(a228, rented).
income(a229, 2000). job(a229, qualified). age(a229, 40). home(a229, rented). account(a229).
income(a230, 2400). job(a230, qualified). age(a230, 38). home(a230, owned).
income(a231, 2800). job(a231, unqualified). age(a231, 22). home(a231, owned).
income(a232, 2400). job(a232, qualified). age(a232, 45). home(a232, owned). account(a232).
income(a233, 2500). job(a233, unqualified). age(a233, 22). home(a233, owned). account(a233).
income(a234, 2200). job(a234, qualified). age(a234, 30). home(a234, rented).
income(a235, 1700). job(a235, unqualified). age(a235, 24). home(a235, rented). account(a235).
income(a236, 2500). job(a236, unqualified). age(a236, 29). home(a236, rented). account(a236).
income(a237, 2600). job(a237, qualified). age(a237, 24). home(a237, owned). account(a237).
income(a238, 2600). job(a238, qualified). age(a238, 25). home(a238, owned).
income(a239, 1700). job(a239, unqualified). age(a239, 25). home(a239, rented). account(a239).
income(a240, 2500). job(a240, unqualified). age(a240, 24). home(a240, owned).
income(a241, 2800). job(a241, unqualified). age(a241, 31). home(a241, owned).
income(a242, 3200). job(a242, qualified). age(a242, 23). home(a242, rented).
income(a243, 2200). job(a243, qualified). age(a243, 28). home(a243, owned).
income(a244, 3200). job(a244, qualified). age(a244, 30). home(a244, owned).
income(a245, 3000). job(a245, qualified). age(a245, 34). home(a245, owned).
income(a246, 2000). job(a246, unqualified). age(a246, 39). home(a246, rented).
income(a247, 2500). job(a247, unqualified). age(a247, 43). home(a247, rented). account(a247).
income(a248, 2200). job(a248, qualified). age(a248, 37). home(a248, owned).
income(a249, 2600). job(a249, unqualified). age(a249, 27). home(a249, owned). account(a249).
income(a250, 3000). job(a250, unqualified). age(a250, 25). home(a250, rented).
income(a251, 2500). job(a251, unqualified). age(a251, 43). home(a251, rented).
income(a252, 3200). job(a252, qualified). age(a252, 48). home(a252, owned).
income(a253, 3200). job(a253, qualified). age(a253, 36). home(a253, owned). account(a253).
income(a254, 2800). job(a254, unqualified). age(a254, 33). home(a254, owned). account(a254).
income(a255, 1700). job(a255, qualified). age(a255, 37). home(a255, rented).
income(a256, 1700). job(a256, qualified). age(a256, 40). home(a256, owned). account(a256).
income(a257, 3200). job(a257, unqualified). age(a257, 47). home(a257, owned).
income(a258, 3000). job(a258, qualified). age(a258, 47). home(a258, rented).
income(a259, 3200). job(a259, unqualified). age(a259, 27). home(a259, rented). account(a259).
income(a260, 2600). job(a260, unqualified). age(a260, 45). home(a260, rented). account(a260).
income(a261, 2800). job(a261, unqualified). age(a261, 34). home(a261, owned). account(a261).
income(a262, 3000). job(a262, qualified). age(a262, 42). home(a262, rented).
income(a263, 1700). job(a263, unqualified). age(a263, 43). home(a263, rented). account(a263).
income(a264, 3200). job(a264, unqualified). age(a264, 32). home(a264, rented).
income(a265, 1700). job(a265, unqualified). age(a265, 28). home(a265, rented). account(a265).
income(a266, 2800). job(a266, qualified). age(a266, 25). home(a266, owned). account(a266).
income(a267, 2400). job(a267, unqualified). age(a267, 45). home(a267, owned). account(a267).
income(a268, 2400). job(a268, unqualified). age(a268, 36). home(a268, rented). account(a268).
income(a269, 3000). job(a269, unqualified). age(a269, 48). home(a269, rented). account(a269).
income(a270, 2800). job(a270, unqualified). age(a270, 25). home(a270, rented).
income(a271, 2200). job(a271, unqualified). age(a271, 46). home(a271, owned). account(a271).
income(a272, 2200). job(a272, qualified). age(a272, 38). home(a272, owned).
income(a273, 1700). job(a273, unqualified). age(a273, 34). home(a273, rented).
income(a274, 3200). job(a274, unqualified). age(a274, 22). home(a274, rented).
income(a275, 2800). job(a275, qualified). age(a275, 43). home(a275, rented). account(a275).
income(a276, 2000). job(a276, qualified). age(a276, 27). home(a276, rented). account(a276).
income(a277, 3200). job(a277, qualified). age(a277, 35). home(a277, rented). account(a277).
income(a278, 3200). job(a278, qualified). age(a278, 44). home(a278, rented).
income(a279, 2400). job(a279, unqualified). age(a279, 46). home(a279, rented). account(a279).
income(a280, 2800). job(a280, qualified). age(a280, 39). home(a280, owned). account(a280).
income(a281, 1700). job(a281, qualified). age(a281, 46). home(a281, owned). account(a281).
income(a282, 3000). job(a282, unqualified). age(a282, 45). home(a282, rented). account(a282).
income(a283, 3200). job(a283, unqualified). age(a283, 46). home(a283, owned).
income(a284, 3200). job(a284, unqualified). age(a284, 39). home(a284, owned). account(a284).
income(a285, 2800). job(a285, qualified). age(a285, 37). home(a285, owned).
income(a286, 2200). job(a286, unqualified). age(a286, 40). home(a286, rented). account(a286).
income(a287, 2000). job(a287, unqualified). age(a287, 32). home(a287, owned).
income(a288, 2500). job(a288, unqualified). age(a288, 33). home(a288, owned). account(a288).
income(a289, 1700). job(a289, qualified). age(a289, 26). home(a289, rented).
income(a290, 2400). job(a290, qualified). age(a290, 47). home(a290, rented).
income(a291, 3200). job(a291, unqualified). age(a291, 44). home(a291, rented).
income(a292, 3200). job(a292, unqualified). age(a292, 34). home(a292, rented).
income(a293, 2000). job(a293, qualified). age(a293, 47). home(a293, rented).
income(a294, 2800). job(a294, unqualified). age(a294, 35). home(a294, rented).
income(a295, 3200). job(a295, qualified). age(a295, 29). home(a295, rented).
income(a296, 2500). job(a296, qualified). age(a296, 43). home(a296, owned).
income(a297, 2600). job(a297, qualified). age(a297, 29). home(a297, rented). account(a297).
income(a298, 2600). job(a298, unqualified). age(a298, 39). home(a298, owned). account(a298).
income(a299, 2400). job(a299, unqualified). age(a299, 22). home(a299, rented). account(a299).
income(a300, 2600). job(a300, unqualified). age(a300, 30). home(a300, rented).
income(a301, 2600). job(a301, qualified). age(a301, 47). home(a301, rented). account(a301).
income(a302, 2000). job(a302, unqualified). age(a302, 42). home(a302, rented).
income(a303, 3200). job(a303, unqualified). age(a303, 25). home(a303, rented).
income(a304, 2800). job(a304, qualified). age(a304, 48). home(a304, owned).
income(a305, 1700). job(a305, qualified). age(a305, 47). home(a305, owned). account(a305).
income(a306, 3000). job(a306, qualified). age(a306, 30). home(a306, rented). account(a306).
income(a307, 3200). job(a307, qualified). age(a307, 35). home(a307, owned).
income(a308, 2800). job(a308, unqualified). age(a308, 37). home(a308, rented). account(a308).
income(a309, 2200). job(a309, qualified). age(a309, 36). home(a309, owned).
income(a310, 2400). job(a310, unqualified). age(a310, 48). home(a310, owned).
income(a311, 2400). job(a311, qualified). age(a311, 24). home(a311, rented).
income(a312, 2800). job(a312, unqualified). age(a312, 28). home(a312, rented).
income(a313, 3200). job(a313, unqualified). age(a313, 38). home(a313, rented). account(a313).
income(a314, 2600). job(a314, qualified). age(a314, 32). home(a314, owned).
income(a315, 1700). job(a315, qualified). age(a315, 26). home(a315, owned).
income(a316, 3000). job(a316, qualified). age(a316, 40). home(a316, owned).
income(a317, 2000). job(a317, unqualified). age(a317, 47). home(a317, owned).
income(a318, 2800). job(a318, unqualified). age(a318, 33). home(a318, rented). account(a318).
income(a319, 3200). job(a319, unqualified). age(a319, 22). home(a319, owned). account(a319).
income(a320, 2200). job(a320, unqualified). age(a320, 24). home(a320, owned).
income(a321, 2800). job(a321, unqualified). age(a321, 38). home(a321, rented).
income(a322, 1700). job(a322, qualified). age(a322, 25). home(a322, owned).
income(a323, 2600). job(a323, qualified). age(a323, 42). home(a323, rented). account(a323).
income(a324, 3000). job(a324, qualified). age(a324, 39). home(a324, rented). account(a324).
income(a325, 2200). job(a325, unqualified). age(a325, 33). home(a325, rented). account(a325).
income(a326, 2000). job(a326, unqualified). age(a326, 32). home(a326, owned).
income(a327, 2600). job(a327, unqualified). age(a327, 30). home(a327, rented).
income(a328, 2000). job(a328, qualified). age(a328, 48). home(a328, owned).
income(a329, 3200). job(a329, unqualified). age(a329, 40). home(a329, rented).
income(a330, 2000). job(a330, qualified). age(a330, 30). home(a330, rented). account(a330).
income(a331, 2500). job(a331, unqualified). age(a331, 29). home(a331, owned). account(a331).
income(a332, 3000). job(a332, qualified). age(a332, 45). home(a332, rented).
income(a333, 3200). job(a333, qualified). age(a333, 39). home(a333, owned). account(a333).
income(a334, 3200). job(a334, qualified). age(a334, 23). home(a334, owned). account(a334).
income(a335, 1700). job(a335, qualified). age(a335, 32). home(a335, rented). account(a335).
income(a336, 3200). job(a336, qualified). age(a336, 44). home(a336, owned).
income(a337, 2200). job(a337, qualified). age(a337, 29). home(a337, rented). account(a337).
income(a338, 3200). job(a338, qualified). age(a338, 45). home(a338, rented). account(a338).
income(a339, 1700). job(a339, unqualified). age(a339, 36). home(a339, owned). account(a339).
income(a340, 2400). job(a340, qualified). age(a340, 22). home(a340, rented).
income(a341, 2200). job(a341, unqualified). age(a341, 39). home(a341, rented). account(a341).
income(a342, 2000). job(a342, qualified). age(a342, 23). home(a342, rented).
income(a343, 2400). job(a343, unqualified). age(a343, 31). home(a343, owned). account(a343).
income(a344, 2600). job(a344, unqualified). age(a344, 42). home(a344, rented). account(a344).
income(a345, 2400). job(a345, unqualified). age(a345, 40). home(a345, owned). account(a345).
income(a346, 2600). job(a346, qualified). age(a346, 37). home(a346, rented). account(a346).
income(a347, 2800). job(a347, unqualified). age(a347, 32). home(a347, owned). account(a347).
income(a348, 2400). job(a348, unqualified). age(a348, 48). home(a348, owned).
income(a349, 3000). job(a349, unqualified). age(a349, 27). home(a349, owned).
income(a350, 2800). job(a350, unqualified). age(a350, 30). home(a350, rented). account(a350).
income(a351, 3000). job(a351, unqualified). age(a351, 33). home(a351, owned). account(a351).
income(a352, 2400). job(a352, unqualified). age(a352, 32). home(a352, rented).
income(a353, 2800). job(a353, unqualified). age(a353, 23). home(a353, owned).
income(a354, 1700). job(a354, unqualified). age(a354, 46). home(a354, rented).
income(a355, 2500). job(a355, unqualified). age(a355, 22). home(a355, owned). account(a355).
income(a356, 1700). job(a356, qualified). age(a356, 44). home(a356, rented). account(a356).
income(a357, 2000). job(a357, qualified). age(a357, 46). home(a357, owned).
income(a358, 2600). job(a358, qualified). age(a358, 22). home(a358, rented).
income(a359, 3200). job(a359, unqualified). age(a359, 31). home(a359, owned). account(a359).
income(a360, 3200). job(a360, unqualified). age(a360, 47). home(a360, rented).
income(a361, 2400). job(a361, unqualified). age(a361, 29). home(a361, rented).
income(a362, 2400). job(a362, qualified). age(a362, 44). home(a362, rented). account(a362).
income(a363, 2200). job(a363, unqualified). age(a363, 45). home(a363, owned).
income(a364, 1700). job(a364, unqualified). age(a364, 36). home(a364, rented). account(a364).
income(a365, 1700). job(a365, unqualified). age(a365, 35). home(a365, owned).
income(a366, 2600). job(a366, qualified). age(a366, 40). home(a366, owned).
income(a367, 2800). job(a367, qualified). age(a367, 48). home(a367, rented). account(a367).
income(a368, 3000). job(a368, qualified). age(a368, 38). home(a368, owned). account(a368).
income(a369, 2800). job(a369, unqualified). age(a369, 47). home(a369, rented). account(a369).
income(a370, 3200). job(a370, qualified). age(a370, 26). home(a370, rented). account(a370).
income(a371, 2000). job(a371, qualified). age(a371, 22). home(a371, owned).
income(a372, 1700). job(a372, qualified). age(a372, 23). home(a372, owned). account(a372).
income(a373, 2600). job(a373, qualified). age(a373, 41). home(a373, rented). account(a373).
income(a374, 3000). job(a374, qualified). age(a374, 30). home(a374, owned). account(a374).
income(a375, 2400). job(a375, qualified). age(a375, 28). home(a375, rented). account(a375).
income(a376, 2400). job(a376, unqualified). age(a376, 23). home(a376, owned). account(a376).
income(a377, 2000). job(a377, qualified). age(a377, 40). home(a377, rented). account(a377).
income(a378, 2200). job(a378, qualified). age(a378, 29). home(a378, rented). account(a378).
income(a379, 1700). job(a379, unqualified). age(a379, 45). home(a379, owned). account(a379).
income(a380, 2200). job(a380, qualified). age(a380, 23). home(a380, owned).
income(a381, 1700). job(a381, qualified). age(a381, 36). home(a381, rented). account(a381).
income(a382, 2200). job(a382, qualified). age(a382, 23). home(a382, rented). account(a382).
income(a383, 2000). job(a383, qualified). age(a383, 31). home(a383, owned).
income(a384, 2400). job(a384, qualified). age(a384, 45). home(a384, rented). account(a384).
income(a385, 2600). job(a385, unqualified). age(a385, 33). home(a385, owned). account(a385).
income(a386, 2800). job(a386, qualified). age(a386, 35). home(a386, owned).
income(a387, 2600). job(a387, qualified). age(a387, 41). home(a387, rented).
income(a388, 2000). job(a388, unqualified). age(a388, 30). home(a388, owned).
income(a389, 2600). job(a389, unqualified). age(a389, 36). home(a389, owned). account(a389).
income(a390, 2800). job(a390, unqualified). age(a390, 38). home(a390, rented). account(a390).
income(a391, 2500). job(a391, qualified). age(a391, 31). home(a391, rented).
income(a392, 2200). job(a392, unqualified). age(a392, 42). home(a392, rented).
income(a393, 2200). job(a393, qualified). age(a393, 48). home(a393, rented).
income(a394, 2600). job(a394, unqualified). age(a394, 27). home(a394, owned). account(a394).
income(a395, 2500). job(a395, qualified). age(a395, 35). home(a395, owned). account(a395).
income(a396, 3000). job(a396, qualified). age(a396, 26). home(a396, rented).
income(a397, 2200). job(a397, unqualified). age(a397, 39). home(a397, rented). account(a397).
income(a398, 2400). job(a398, unqualified). age(a398, 45). home(a398, owned).
income(a399, 3200). job(a399, unqualified). age(a399, 32). home(a399, rented).
income(a400, 2800). job(a400, qualified). age(a400, 30). home(a400, rented).

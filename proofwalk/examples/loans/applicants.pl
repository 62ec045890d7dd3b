% Synthetic applicants, written by scripts/loans.py.
income(maria, 2200). job(maria, unqualified). age(maria, 35). home(maria, rented).
income(tom, 2600). job(tom, qualified). age(tom, 36). home(tom, rented).
income(aisha, 3200). job(aisha, unqualified). age(aisha, 47). home(aisha, owned). account(aisha).
income(lars, 1700). job(lars, qualified). age(lars, 52). home(lars, owned). account(lars).
income(a5, 1900). job(a5, qualified). age(a5, 30). home(a5, owned). account(a5).
income(a6, 3000). job(a6, unqualified). age(a6, 47). home(a6, owned). account(a6).
income(a7, 1500). job(a7, unqualified). age(a7, 35). home(a7, rented).
income(a8, 2900). job(a8, unqualified). age(a8, 45). home(a8, rented).
income(a9, 2500). job(a9, qualified). age(a9, 22). home(a9, rented). account(a9).
income(a10, 2700). job(a10, qualified). age(a10, 35). home(a10, rented).
income(a11, 2900). job(a11, unqualified). age(a11, 39). home(a11, rented). account(a11).
income(a12, 2200). job(a12, unqualified). age(a12, 31). home(a12, owned).
income(a13, 3200). job(a13, qualified). age(a13, 27). home(a13, owned).
income(a14, 1800). job(a14, unqualified). age(a14, 45). home(a14, owned).
income(a15, 3100). job(a15, qualified). age(a15, 31). home(a15, owned). account(a15).
income(a16, 3100). job(a16, unqualified). age(a16, 40). home(a16, owned).
income(a17, 2200). job(a17, unqualified). age(a17, 35). home(a17, owned).
income(a18, 3200). job(a18, unqualified). age(a18, 24). home(a18, rented). account(a18).
income(a19, 2000). job(a19, unqualified). age(a19, 33). home(a19, rented). account(a19).
income(a20, 3000). job(a20, qualified). age(a20, 31). home(a20, owned).
income(a21, 3500). job(a21, qualified). age(a21, 27). home(a21, rented).
income(a22, 2100). job(a22, qualified). age(a22, 34). home(a22, owned).
income(a23, 2900). job(a23, unqualified). age(a23, 43). home(a23, rented).
income(a24, 2700). job(a24, qualified). age(a24, 38). home(a24, rented).
income(a25, 2800). job(a25, qualified). age(a25, 37). home(a25, rented).
income(a26, 3100). job(a26, unqualified). age(a26, 37). home(a26, owned).
income(a27, 2600). job(a27, qualified). age(a27, 39). home(a27, owned).
income(a28, 2900). job(a28, qualified). age(a28, 47). home(a28, rented). account(a28).
income(a29, 3200). job(a29, qualified). age(a29, 24). home(a29, owned).
income(a30, 1600). job(a30, qualified). age(a30, 24). home(a30, owned).
income(a31, 1500). job(a31, unqualified). age(a31, 29). home(a31, rented). account(a31).
income(a32, 2600). job(a32, unqualified). age(a32, 24). home(a32, owned). account(a32).
income(a33, 3100). job(a33, qualified). age(a33, 43). home(a33, owned). account(a33).
income(a34, 2900). job(a34, unqualified). age(a34, 37). home(a34, rented). account(a34).
income(a35, 2400). job(a35, unqualified). age(a35, 32). home(a35, rented). account(a35).
income(a36, 2300). job(a36, qualified). age(a36, 30). home(a36, rented).
income(a37, 3400). job(a37, unqualified). age(a37, 48). home(a37, rented).
income(a38, 1500). job(a38, unqualified). age(a38, 26). home(a38, rented). account(a38).
income(a39, 2900). job(a39, unqualified). age(a39, 39). home(a39, owned).
income(a40, 2200). job(a40, qualified). age(a40, 34). home(a40, owned).
income(a41, 3500). job(a41, unqualified). age(a41, 23). home(a41, rented).
income(a42, 2100). job(a42, qualified). age(a42, 31). home(a42, rented). account(a42).
income(a43, 2400). job(a43, unqualified). age(a43, 45). home(a43, owned). account(a43).
income(a44, 1900). job(a44, qualified). age(a44, 39). home(a44, rented).
income(a45, 3300). job(a45, qualified). age(a45, 40). home(a45, rented). account(a45).
income(a46, 2700). job(a46, qualified). age(a46, 33). home(a46, owned). account(a46).
income(a47, 3300). job(a47, qualified). age(a47, 37). home(a47, owned). account(a47).
income(a48, 2400). job(a48, unqualified). age(a48, 22). home(a48, owned). account(a48).
income(a49, 2400). job(a49, qualified). age(a49, 27). home(a49, owned). account(a49).
income(a50, 3300). job(a50, qualified). age(a50, 32). home(a50, owned). account(a50).
income(a51, 1800). job(a51, unqualified). age(a51, 39). home(a51, owned). account(a51).
income(a52, 3200). job(a52, qualified). age(a52, 24). home(a52, rented).
income(a53, 1900). job(a53, qualified). age(a53, 27). home(a53, rented).
income(a54, 2300). job(a54, unqualified). age(a54, 41). home(a54, owned).
income(a55, 2600). job(a55, unqualified). age(a55, 32). home(a55, rented). account(a55).
income(a56, 3400). job(a56, unqualified). age(a56, 26). home(a56, rented).
income(a57, 2500). job(a57, qualified). age(a57, 35). home(a57, rented). account(a57).
income(a58, 1900). job(a58, unqualified). age(a58, 25). home(a58, owned).
income(a59, 1700). job(a59, qualified). age(a59, 40). home(a59, owned). account(a59).
income(a60, 2600). job(a60, unqualified). age(a60, 40). home(a60, rented).
income(a61, 2900). job(a61, unqualified). age(a61, 25). home(a61, owned).
income(a62, 1500). job(a62, qualified). age(a62, 24). home(a62, rented). account(a62).
income(a63, 2100). job(a63, qualified). age(a63, 47). home(a63, owned).
income(a64, 2000). job(a64, qualified). age(a64, 36). home(a64, rented). account(a64).
income(a65, 2000). job(a65, qualified). age(a65, 35). home(a65, owned).
income(a66, 3200). job(a66, unqualified). age(a66, 39). home(a66, owned). account(a66).
income(a67, 2500). job(a67, qualified). age(a67, 28). home(a67, rented).
income(a68, 1500). job(a68, qualified). age(a68, 47). home(a68, owned).
income(a69, 3400). job(a69, unqualified). age(a69, 36). home(a69, owned). account(a69).
income(a70, 1700). job(a70, qualified). age(a70, 32). home(a70, owned).
income(a71, 1800). job(a71, unqualified). age(a71, 28). home(a71, owned).
income(a72, 2600). job(a72, unqualified). age(a72, 27). home(a72, owned).
income(a73, 2100). job(a73, qualified). age(a73, 33). home(a73, owned). account(a73).
income(a74, 1700). job(a74, unqualified). age(a74, 24). home(a74, owned).
income(a75, 2200). job(a75, unqualified). age(a75, 31). home(a75, rented). account(a75).
income(a76, 2500). job(a76, unqualified). age(a76, 29). home(a76, rented). account(a76).
income(a77, 2200). job(a77, qualified). age(a77, 22). home(a77, owned).
income(a78, 1700). job(a78, unqualified). age(a78, 39). home(a78, rented).
income(a79, 1500). job(a79, qualified). age(a79, 31). home(a79, owned).
income(a80, 3000). job(a80, unqualified). age(a80, 26). home(a80, owned). account(a80).
income(a81, 1700). job(a81, qualified). age(a81, 27). home(a81, rented).
income(a82, 2500). job(a82, unqualified). age(a82, 25). home(a82, owned).
income(a83, 1900). job(a83, qualified). age(a83, 26). home(a83, rented).
income(a84, 2500). job(a84, qualified). age(a84, 27). home(a84, rented). account(a84).
income(a85, 1600). job(a85, qualified). age(a85, 30). home(a85, owned).
income(a86, 2800). job(a86, unqualified). age(a86, 39). home(a86, owned). account(a86).
income(a87, 1500). job(a87, unqualified). age(a87, 48). home(a87, owned). account(a87).
income(a88, 3000). job(a88, qualified). age(a88, 47). home(a88, owned).
income(a89, 3300). job(a89, qualified). age(a89, 23). home(a89, rented).
income(a90, 3300). job(a90, qualified). age(a90, 26). home(a90, owned). account(a90).
income(a91, 2700). job(a91, unqualified). age(a91, 27). home(a91, rented).
income(a92, 3000). job(a92, qualified). age(a92, 27). home(a92, owned).
income(a93, 3500). job(a93, qualified). age(a93, 29). home(a93, owned). account(a93).
income(a94, 2200). job(a94, unqualified). age(a94, 32). home(a94, owned).
income(a95, 3500). job(a95, qualified). age(a95, 23). home(a95, owned).
income(a96, 2000). job(a96, qualified). age(a96, 31). home(a96, owned). account(a96).
income(a97, 3200). job(a97, unqualified). age(a97, 27). home(a97, owned).
income(a98, 3400). job(a98, qualified). age(a98, 25). home(a98, owned).
income(a99, 2000). job(a99, qualified). age(a99, 30). home(a99, rented). account(a99).
income(a100, 3000). job(a100, unqualified). age(a100, 44). home(a100, owned).
income(a101, 3100). job(a101, qualified). age(a101, 39). home(a101, rented).
income(a102, 3100). job(a102, qualified). age(a102, 47). home(a102, rented). account(a102).
income(a103, 2300). job(a103, qualified). age(a103, 26). home(a103, rented).
income(a104, 2900). job(a104, qualified). age(a104, 34). home(a104, owned).
income(a105, 2700). job(a105, qualified). age(a105, 32). home(a105, owned). account(a105).
income(a106, 2100). job(a106, qualified). age(a106, 35). home(a106, owned).
income(a107, 1800). job(a107, unqualified). age(a107, 30). home(a107, rented). account(a107).
income(a108, 2100). job(a108, unqualified). age(a108, 40). home(a108, rented). account(a108).
income(a109, 2300). job(a109, qualified). age(a109, 27). home(a109, rented). account(a109).
income(a110, 2300). job(a110, unqualified). age(a110, 40). home(a110, owned).
income(a111, 2000). job(a111, unqualified). age(a111, 37). home(a111, rented). account(a111).
income(a112, 2100). job(a112, unqualified). age(a112, 28). home(a112, rented). account(a112).
income(a113, 1500). job(a113, qualified). age(a113, 40). home(a113, owned).
income(a114, 3500). job(a114, qualified). age(a114, 24). home(a114, owned).
income(a115, 2800). job(a115, unqualified). age(a115, 46). home(a115, rented).
income(a116, 1800). job(a116, unqualified). age(a116, 44). home(a116, owned). account(a116).
income(a117, 3200). job(a117, unqualified). age(a117, 32). home(a117, owned).
income(a118, 1800). job(a118, unqualified). age(a118, 34). home(a118, rented). account(a118).
income(a119, 2300). job(a119, qualified). age(a119, 36). home(a119, owned).
income(a120, 2400). job(a120, qualified). age(a120, 36). home(a120, rented).
income(a121, 2600). job(a121, qualified). age(a121, 43). home(a121, owned). account(a121).
income(a122, 2700). job(a122, unqualified). age(a122, 41). home(a122, rented).
income(a123, 3000). job(a123, qualified). age(a123, 42). home(a123, owned).
income(a124, 3500). job(a124, qualified). age(a124, 35). home(a124, rented).
income(a125, 3500). job(a125, unqualified). age(a125, 47). home(a125, rented). account(a125).
income(a126, 1700). job(a126, qualified). age(a126, 33). home(a126, owned).
income(a127, 3200). job(a127, unqualified). age(a127, 26). home(a127, owned). account(a127).
income(a128, 3000). job(a128, qualified). age(a128, 36). home(a128, owned).
income(a129, 3100). job(a129, qualified). age(a129, 45). home(a129, rented).
income(a130, 2600). job(a130, qualified). age(a130, 43). home(a130, rented). account(a130).
income(a131, 3100). job(a131, qualified). age(a131, 44). home(a131, owned). account(a131).
income(a132, 3400). job(a132, unqualified). age(a132, 28). home(a132, rented).
income(a133, 2500). job(a133, unqualified). age(a133, 24). home(a133, owned). account(a133).
income(a134, 2900). job(a134, qualified). age(a134, 27). home(a134, owned). account(a134).
income(a135, 2600). job(a135, qualified). age(a135, 34). home(a135, rented).
income(a136, 3000). job(a136, unqualified). age(a136, 41). home(a136, rented). account(a136).
income(a137, 2300). job(a137, qualified). age(a137, 43). home(a137, owned). account(a137).
income(a138, 2500). job(a138, unqualified). age(a138, 46). home(a138, owned). account(a138).
income(a139, 2100). job(a139, qualified). age(a139, 42). home(a139, owned).
income(a140, 3300). job(a140, qualified). age(a140, 41). home(a140, owned).
income(a141, 3100). job(a141, qualified). age(a141, 26). home(a141, owned).
income(a142, 2600). job(a142, unqualified). age(a142, 46). home(a142, rented). account(a142).
income(a143, 2100). job(a143, unqualified). age(a143, 24). home(a143, owned). account(a143).
income(a144, 2500). job(a144, unqualified). age(a144, 25). home(a144, rented).
income(a145, 1600). job(a145, qualified). age(a145, 46). home(a145, rented). account(a145).
income(a146, 3000). job(a146, unqualified). age(a146, 32). home(a146, owned).
income(a147, 1800). job(a147, qualified). age(a147, 25). home(a147, rented). account(a147).
income(a148, 3000). job(a148, unqualified). age(a148, 34). home(a148, rented).
income(a149, 2200). job(a149, unqualified). age(a149, 36). home(a149, owned).
income(a150, 2100). job(a150, unqualified). age(a150, 44). home(a150, owned). account(a150).
income(a151, 3300). job(a151, qualified). age(a151, 28). home(a151, rented).
income(a152, 1500). job(a152, qualified). age(a152, 37). home(a152, owned). account(a152).
income(a153, 3300). job(a153, unqualified). age(a153, 28). home(a153, rented). account(a153).
income(a154, 1500). job(a154, qualified). age(a154, 34). home(a154, rented). account(a154).
income(a155, 3300). job(a155, unqualified). age(a155, 30). home(a155, owned). account(a155).
income(a156, 3500). job(a156, unqualified). age(a156, 22). home(a156, rented). account(a156).
income(a157, 3100). job(a157, qualified). age(a157, 23). home(a157, rented).
income(a158, 2800). job(a158, qualified). age(a158, 28). home(a158, rented). account(a158).
income(a159, 2300). job(a159, qualified). age(a159, 43). home(a159, owned). account(a159).
income(a160, 3500). job(a160, unqualified). age(a160, 30). home(a160, rented).
income(a161, 2200). job(a161, qualified). age(a161, 40). home(a161, rented).
income(a162, 2600). job(a162, unqualified). age(a162, 41). home(a162, rented).
income(a163, 2600). job(a163, unqualified). age(a163, 39). home(a163, owned). account(a163).
income(a164, 1700). job(a164, unqualified). age(a164, 45). home(a164, rented).
income(a165, 2300). job(a165, qualified). age(a165, 25). home(a165, rented). account(a165).
income(a166, 2800). job(a166, qualified). age(a166, 23). home(a166, owned).
income(a167, 3100). job(a167, unqualified). age(a167, 25). home(a167, rented).
income(a168, 1900). job(a168, qualified). age(a168, 36). home(a168, owned).
income(a169, 2900). job(a169, qualified). age(a169, 45). home(a169, rented).
income(a170, 2300). job(a170, unqualified). age(a170, 24). home(a170, owned). account(a170).
income(a171, 1600). job(a171, unqualified). age(a171, 32). home(a171, owned).
income(a172, 2700). job(a172, qualified). age(a172, 43). home(a172, owned). account(a172).
income(a173, 2200). job(a173, qualified). age(a173, 32). home(a173, owned).
income(a174, 3300). job(a174, unqualified). age(a174, 25). home(a174, owned). account(a174).
income(a175, 3100). job(a175, qualified). age(a175, 48). home(a175, rented).
income(a176, 2100). job(a176, unqualified). age(a176, 34). home(a176, rented).
income(a177, 2800). job(a177, unqualified). age(a177, 26). home(a177, rented).
income(a178, 2400). job(a178, unqualified). age(a178, 35). home(a178, owned). account(a178).
income(a179, 2300). job(a179, unqualified). age(a179, 45). home(a179, rented).
income(a180, 3100). job(a180, qualified). age(a180, 26). home(a180, owned). account(a180).
income(a181, 2500). job(a181, qualified). age(a181, 36). home(a181, owned).
income(a182, 2900). job(a182, unqualified). age(a182, 45). home(a182, rented).
income(a183, 3300). job(a183, qualified). age(a183, 26). home(a183, owned). account(a183).
income(a184, 3300). job(a184, unqualified). age(a184, 47). home(a184, owned). account(a184).
income(a185, 2600). job(a185, unqualified). age(a185, 34). home(a185, owned). account(a185).
income(a186, 3200). job(a186, qualified). age(a186, 22). home(a186, rented). account(a186).
income(a187, 3300). job(a187, qualified). age(a187, 25). home(a187, owned). account(a187).
income(a188, 3400). job(a188, qualified). age(a188, 47). home(a188, owned). account(a188).
income(a189, 1800). job(a189, qualified). age(a189, 30). home(a189, rented). account(a189).
income(a190, 1700). job(a190, qualified). age(a190, 42). home(a190, owned).
income(a191, 1500). job(a191, unqualified). age(a191, 37). home(a191, owned).
income(a192, 2200). job(a192, qualified). age(a192, 41). home(a192, rented). account(a192).
income(a193, 2800). job(a193, unqualified). age(a193, 43). home(a193, rented). account(a193).
income(a194, 3000). job(a194, qualified). age(a194, 48). home(a194, owned).
income(a195, 2800). job(a195, qualified). age(a195, 22). home(a195, owned).
income(a196, 3100). job(a196, unqualified). age(a196, 24). home(a196, owned). account(a196).
income(a197, 1600). job(a197, unqualified). age(a197, 36). home(a197, owned). account(a197).
income(a198, 3500). job(a198, qualified). age(a198, 39). home(a198, owned). account(a198).
income(a199, 3100). job(a199, unqualified). age(a199, 46). home(a199, owned).
income(a200, 3100). job(a200, unqualified). age(a200, 39). home(a200, owned).
income(a201, 3400). job(a201, unqualified). age(a201, 36). home(a201, owned). account(a201).
income(a202, 3300). job(a202, qualified). age(a202, 39). home(a202, rented).
income(a203, 2300). job(a203, qualified). age(a203, 35). home(a203, rented).
income(a204, 2600). job(a204, unqualified). age(a204, 34). home(a204, rented). account(a204).
income(a205, 1700). job(a205, qualified). age(a205, 22). home(a205, owned). account(a205).
income(a206, 2300). job(a206, unqualified). age(a206, 42). home(a206, owned).
income(a207, 2500). job(a207, unqualified). age(a207, 36). home(a207, owned).
income(a208, 2600). job(a208, qualified). age(a208, 35). home(a208, rented). account(a208).
income(a209, 2300). job(a209, unqualified). age(a209, 26). home(a209, owned).
income(a210, 2800). job(a210, unqualified). age(a210, 38). home(a210, owned). account(a210).
income(a211, 2300). job(a211, unqualified). age(a211, 32). home(a211, owned).
income(a212, 2100). job(a212, unqualified). age(a212, 34). home(a212, rented).
income(a213, 1700). job(a213, qualified). age(a213, 28). home(a213, rented).
income(a214, 1500). job(a214, qualified). age(a214, 30). home(a214, rented). account(a214).
income(a215, 2700). job(a215, qualified). age(a215, 48). home(a215, owned). account(a215).
income(a216, 3400). job(a216, qualified). age(a216, 39). home(a216, owned). account(a216).
income(a217, 2600). job(a217, qualified). age(a217, 42). home(a217, rented).
income(a218, 3200). job(a218, unqualified). age(a218, 48). home(a218, rented).
income(a219, 2300). job(a219, unqualified). age(a219, 27). home(a219, rented). account(a219).
income(a220, 2100). job(a220, qualified). age(a220, 34). home(a220, owned). account(a220).
income(a221, 2400). job(a221, unqualified). age(a221, 34). home(a221, owned). account(a221).
income(a222, 1800). job(a222, qualified). age(a222, 34). home(a222, rented).
income(a223, 2000). job(a223, unqualified). age(a223, 35). home(a223, owned).
income(a224, 3000). job(a224, qualified). age(a224, 47). home(a224, owned).
income(a225, 3000). job(a225, qualified). age(a225, 22). home(a225, owned).
income(a226, 2300). job(a226, qualified). age(a226, 39). home(a226, owned).
income(a227, 1800). job(a227, qualified). age(a227, 38). home(a227, rented). account(a227).
income(a228, 2800). job(a228, qualified). age(a228, 26). home(a228, owned). account(a228).
income(a229, 3200). job(a229, qualified). age(a229, 39). home(a229, rented).
income(a230, 2800). job(a230, unqualified). age(a230, 30). home(a230, owned). account(a230).
income(a231, 2300). job(a231, unqualified). age(a231, 28). home(a231, owned). account(a231).
income(a232, 2200). job(a232, unqualified). age(a232, 27). home(a232, rented).
income(a233, 3300). job(a233, unqualified). age(a233, 39). home(a233, owned). account(a233).
income(a234, 3100). job(a234, qualified). age(a234, 42). home(a234, rented).
income(a235, 2500). job(a235, unqualified). age(a235, 37). home(a235, rented). account(a235).
income(a236, 1900). job(a236, unqualified). age(a236, 29). home(a236, rented). account(a236).
income(a237, 3300). job(a237, qualified). age(a237, 43). home(a237, rented). account(a237).
income(a238, 3100). job(a238, unqualified). age(a238, 35). home(a238, rented). account(a238).
income(a239, 2400). job(a239, qualified). age(a239, 24). home(a239, owned).
income(a240, 3500). job(a240, unqualified). age(a240, 30). home(a240, owned).
income(a241, 1500). job(a241, qualified). age(a241, 32). home(a241, rented). account(a241).
income(a242, 2300). job(a242, qualified). age(a242, 43). home(a242, owned).
income(a243, 1700). job(a243, qualified). age(a243, 45). home(a243, owned).
income(a244, 2500). job(a244, qualified). age(a244, 30). home(a244, owned).
income(a245, 1500). job(a245, qualified). age(a245, 26). home(a245, owned).
income(a246, 3500). job(a246, qualified). age(a246, 25). home(a246, owned).
income(a247, 1500). job(a247, unqualified). age(a247, 25). home(a247, rented). account(a247).
income(a248, 3400). job(a248, unqualified). age(a248, 34). home(a248, owned). account(a248).
income(a249, 3300). job(a249, unqualified). age(a249, 39). home(a249, owned).
income(a250, 2200). job(a250, unqualified). age(a250, 39). home(a250, rented). account(a250).
income(a251, 2000). job(a251, qualified). age(a251, 28). home(a251, owned).
income(a252, 3200). job(a252, qualified). age(a252, 30). home(a252, owned).
income(a253, 3000). job(a253, qualified). age(a253, 34). home(a253, owned).
income(a254, 1700). job(a254, unqualified). age(a254, 39). home(a254, rented).
income(a255, 3400). job(a255, unqualified). age(a255, 36). home(a255, rented).
income(a256, 1700). job(a256, qualified). age(a256, 43). home(a256, rented).
income(a257, 3000). job(a257, unqualified). age(a257, 33). home(a257, rented).
income(a258, 1900). job(a258, unqualified). age(a258, 48). home(a258, rented). account(a258).
income(a259, 3400). job(a259, qualified). age(a259, 30). home(a259, rented). account(a259).
income(a260, 3200). job(a260, qualified). age(a260, 48). home(a260, owned).
income(a261, 3200). job(a261, qualified). age(a261, 36). home(a261, owned). account(a261).
income(a262, 3400). job(a262, unqualified). age(a262, 30). home(a262, owned).
income(a263, 2700). job(a263, unqualified). age(a263, 23). home(a263, rented). account(a263).
income(a264, 3500). job(a264, qualified). age(a264, 47). home(a264, rented). account(a264).
income(a265, 3300). job(a265, qualified). age(a265, 38). home(a265, owned).
income(a266, 3200). job(a266, unqualified). age(a266, 47). home(a266, owned).
income(a267, 3000). job(a267, qualified). age(a267, 47). home(a267, rented).
income(a268, 3200). job(a268, unqualified). age(a268, 27). home(a268, rented). account(a268).
income(a269, 2500). job(a269, unqualified). age(a269, 45). home(a269, rented). account(a269).
income(a270, 3400). job(a270, unqualified). age(a270, 35). home(a270, owned). account(a270).
income(a271, 2500). job(a271, unqualified). age(a271, 47). home(a271, rented).
income(a272, 1600). job(a272, unqualified). age(a272, 43). home(a272, rented). account(a272).
income(a273, 3200). job(a273, unqualified). age(a273, 32). home(a273, rented).
income(a274, 3300). job(a274, qualified). age(a274, 37). home(a274, owned).
income(a275, 3500). job(a275, qualified). age(a275, 34). home(a275, rented).
income(a276, 2200). job(a276, unqualified). age(a276, 32). home(a276, owned).
income(a277, 3000). job(a277, unqualified). age(a277, 37). home(a277, rented).
income(a278, 2800). job(a278, unqualified). age(a278, 34). home(a278, owned).
income(a279, 2300). job(a279, qualified). age(a279, 26). home(a279, owned). account(a279).
income(a280, 1800). job(a280, qualified). age(a280, 42). home(a280, rented). account(a280).
income(a281, 2900). job(a281, unqualified). age(a281, 43). home(a281, owned).
income(a282, 1900). job(a282, qualified). age(a282, 38). home(a282, owned).
income(a283, 1500). job(a283, unqualified). age(a283, 34). home(a283, rented).
income(a284, 3200). job(a284, unqualified). age(a284, 22). home(a284, rented).
income(a285, 2800). job(a285, qualified). age(a285, 43). home(a285, rented). account(a285).
income(a286, 1700). job(a286, qualified). age(a286, 27). home(a286, rented). account(a286).
income(a287, 3100). job(a287, qualified). age(a287, 35). home(a287, rented). account(a287).
income(a288, 3100). job(a288, qualified). age(a288, 44). home(a288, rented).
income(a289, 2200). job(a289, unqualified). age(a289, 46). home(a289, rented). account(a289).
income(a290, 2700). job(a290, qualified). age(a290, 39). home(a290, owned). account(a290).
income(a291, 1600). job(a291, qualified). age(a291, 46). home(a291, owned). account(a291).
income(a292, 2900). job(a292, unqualified). age(a292, 45). home(a292, rented). account(a292).
income(a293, 3200). job(a293, unqualified). age(a293, 46). home(a293, owned).
income(a294, 3100). job(a294, unqualified). age(a294, 39). home(a294, owned). account(a294).
income(a295, 2700). job(a295, qualified). age(a295, 37). home(a295, owned).
income(a296, 1900). job(a296, unqualified). age(a296, 40). home(a296, rented). account(a296).
income(a297, 3400). job(a297, qualified). age(a297, 45). home(a297, rented). account(a297).
income(a298, 2300). job(a298, unqualified). age(a298, 30). home(a298, owned). account(a298).
income(a299, 3300). job(a299, unqualified). age(a299, 22). home(a299, rented). account(a299).
income(a300, 2300). job(a300, qualified). age(a300, 28). home(a300, rented). account(a300).
income(a301, 3200). job(a301, unqualified). age(a301, 44). home(a301, rented).
income(a302, 3200). job(a302, unqualified). age(a302, 34). home(a302, rented).
income(a303, 3500). job(a303, qualified). age(a303, 26). home(a303, rented).
income(a304, 1500). job(a304, unqualified). age(a304, 34). home(a304, rented). account(a304).
income(a305, 3300). job(a305, qualified). age(a305, 43). home(a305, rented).
income(a306, 2200). job(a306, unqualified). age(a306, 26). home(a306, owned). account(a306).
income(a307, 2600). job(a307, qualified). age(a307, 29). home(a307, rented). account(a307).
income(a308, 2600). job(a308, unqualified). age(a308, 39). home(a308, owned). account(a308).
income(a309, 2100). job(a309, unqualified). age(a309, 22). home(a309, rented). account(a309).
income(a310, 3400). job(a310, unqualified). age(a310, 46). home(a310, rented). account(a310).
income(a311, 1600). job(a311, unqualified). age(a311, 27). home(a311, rented).
income(a312, 1800). job(a312, unqualified). age(a312, 42). home(a312, rented).
income(a313, 3100). job(a313, unqualified). age(a313, 25). home(a313, rented).
income(a314, 2700). job(a314, qualified). age(a314, 48). home(a314, owned).
income(a315, 1500). job(a315, qualified). age(a315, 47). home(a315, owned). account(a315).
income(a316, 3000). job(a316, qualified). age(a316, 30). home(a316, rented). account(a316).
income(a317, 3200). job(a317, qualified). age(a317, 35). home(a317, owned).
income(a318, 2700). job(a318, unqualified). age(a318, 37). home(a318, rented). account(a318).
income(a319, 2000). job(a319, qualified). age(a319, 36). home(a319, owned).
income(a320, 2100). job(a320, unqualified). age(a320, 48). home(a320, owned).
income(a321, 2200). job(a321, qualified). age(a321, 24). home(a321, rented).
income(a322, 2800). job(a322, unqualified). age(a322, 28). home(a322, rented).
income(a323, 3100). job(a323, unqualified). age(a323, 38). home(a323, rented). account(a323).
income(a324, 2600). job(a324, qualified). age(a324, 32). home(a324, owned).
income(a325, 1600). job(a325, qualified). age(a325, 26). home(a325, owned).
income(a326, 3000). job(a326, qualified). age(a326, 40). home(a326, owned).
income(a327, 1700). job(a327, unqualified). age(a327, 47). home(a327, owned).
income(a328, 2700). job(a328, unqualified). age(a328, 33). home(a328, rented). account(a328).
income(a329, 3200). job(a329, unqualified). age(a329, 22). home(a329, owned). account(a329).
income(a330, 1900). job(a330, unqualified). age(a330, 24). home(a330, owned).
income(a331, 2800). job(a331, unqualified). age(a331, 38). home(a331, rented).
income(a332, 1600). job(a332, qualified). age(a332, 25). home(a332, owned).
income(a333, 2600). job(a333, qualified). age(a333, 42). home(a333, rented). account(a333).
income(a334, 3000). job(a334, qualified). age(a334, 39). home(a334, rented). account(a334).
income(a335, 2000). job(a335, unqualified). age(a335, 33). home(a335, rented). account(a335).
income(a336, 3300). job(a336, qualified). age(a336, 34). home(a336, owned). account(a336).
income(a337, 2600). job(a337, unqualified). age(a337, 30). home(a337, rented).
income(a338, 1700). job(a338, qualified). age(a338, 48). home(a338, owned).
income(a339, 3200). job(a339, unqualified). age(a339, 40). home(a339, rented).
income(a340, 1700). job(a340, qualified). age(a340, 30). home(a340, rented). account(a340).
income(a341, 2400). job(a341, unqualified). age(a341, 29). home(a341, owned). account(a341).
income(a342, 3000). job(a342, qualified). age(a342, 45). home(a342, rented).
income(a343, 3200). job(a343, qualified). age(a343, 39). home(a343, owned). account(a343).
income(a344, 3100). job(a344, qualified). age(a344, 23). home(a344, owned). account(a344).
income(a345, 1600). job(a345, qualified). age(a345, 32). home(a345, rented). account(a345).
income(a346, 3200). job(a346, qualified). age(a346, 44). home(a346, owned).
income(a347, 2000). job(a347, qualified). age(a347, 29). home(a347, rented). account(a347).
income(a348, 3300). job(a348, qualified). age(a348, 45). home(a348, rented). account(a348).
income(a349, 1600). job(a349, unqualified). age(a349, 36). home(a349, owned). account(a349).
income(a350, 2200). job(a350, qualified). age(a350, 22). home(a350, rented).
income(a351, 2000). job(a351, unqualified). age(a351, 39). home(a351, rented). account(a351).
income(a352, 1700). job(a352, qualified). age(a352, 23). home(a352, rented).
income(a353, 2100). job(a353, unqualified). age(a353, 31). home(a353, owned). account(a353).
income(a354, 2500). job(a354, unqualified). age(a354, 42). home(a354, rented). account(a354).
income(a355, 2100). job(a355, unqualified). age(a355, 40). home(a355, owned). account(a355).
income(a356, 2600). job(a356, qualified). age(a356, 37). home(a356, rented). account(a356).
income(a357, 3500). job(a357, unqualified). age(a357, 48). home(a357, owned).
income(a358, 2500). job(a358, qualified). age(a358, 42). home(a358, owned). account(a358).
income(a359, 3400). job(a359, unqualified). age(a359, 41). home(a359, owned).
income(a360, 3400). job(a360, unqualified). age(a360, 27). home(a360, owned).
income(a361, 3300). job(a361, unqualified). age(a361, 41). home(a361, owned).
income(a362, 2400). job(a362, qualified). age(a362, 41). home(a362, owned).
income(a363, 2900). job(a363, unqualified). age(a363, 29). home(a363, rented).
income(a364, 3000). job(a364, unqualified). age(a364, 44). home(a364, rented).
income(a365, 2700). job(a365, unqualified). age(a365, 23). home(a365, owned).
income(a366, 1500). job(a366, unqualified). age(a366, 46). home(a366, rented).
income(a367, 2400). job(a367, unqualified). age(a367, 22). home(a367, owned). account(a367).
income(a368, 3300). job(a368, qualified). age(a368, 28). home(a368, owned).
income(a369, 1800). job(a369, qualified). age(a369, 26). home(a369, owned).
income(a370, 2800). job(a370, unqualified). age(a370, 29). home(a370, rented). account(a370).
income(a371, 3100). job(a371, unqualified). age(a371, 31). home(a371, owned). account(a371).
income(a372, 3100). job(a372, unqualified). age(a372, 47). home(a372, rented).
income(a373, 2100). job(a373, unqualified). age(a373, 29). home(a373, rented).
income(a374, 3500). job(a374, qualified). age(a374, 29). home(a374, owned).
income(a375, 2100). job(a375, qualified). age(a375, 45). home(a375, owned).
income(a376, 1500). job(a376, unqualified). age(a376, 36). home(a376, rented). account(a376).
income(a377, 1500). job(a377, unqualified). age(a377, 35). home(a377, owned).
income(a378, 2500). job(a378, qualified). age(a378, 40). home(a378, owned).
income(a379, 2800). job(a379, qualified). age(a379, 48). home(a379, rented). account(a379).
income(a380, 3500). job(a380, unqualified). age(a380, 25). home(a380, owned).
income(a381, 2800). job(a381, unqualified). age(a381, 47). home(a381, rented). account(a381).
income(a382, 3400). job(a382, qualified). age(a382, 26). home(a382, rented). account(a382).
income(a383, 1700). job(a383, qualified). age(a383, 22). home(a383, owned).
income(a384, 1500). job(a384, qualified). age(a384, 23). home(a384, owned). account(a384).
income(a385, 2500). job(a385, qualified). age(a385, 41). home(a385, rented). account(a385).
income(a386, 3000). job(a386, qualified). age(a386, 30). home(a386, owned). account(a386).
income(a387, 2200). job(a387, qualified). age(a387, 28). home(a387, rented). account(a387).
income(a388, 2200). job(a388, unqualified). age(a388, 23). home(a388, owned). account(a388).
income(a389, 1800). job(a389, qualified). age(a389, 40). home(a389, rented). account(a389).
income(a390, 2000). job(a390, qualified). age(a390, 29). home(a390, rented). account(a390).
income(a391, 1600). job(a391, unqualified). age(a391, 45). home(a391, owned). account(a391).
income(a392, 1900). job(a392, qualified). age(a392, 23). home(a392, owned).
income(a393, 1600). job(a393, qualified). age(a393, 36). home(a393, rented). account(a393).
income(a394, 2000). job(a394, qualified). age(a394, 23). home(a394, rented). account(a394).
income(a395, 1700). job(a395, qualified). age(a395, 31). home(a395, owned).
income(a396, 2200). job(a396, qualified). age(a396, 45). home(a396, rented). account(a396).
income(a397, 2500). job(a397, unqualified). age(a397, 33). home(a397, owned). account(a397).
income(a398, 2700). job(a398, qualified). age(a398, 35). home(a398, owned).
income(a399, 2500). job(a399, qualified). age(a399, 41). home(a399, rented).
income(a400, 1700). job(a400, unqualified). age(a400, 30). home(a400, owned).

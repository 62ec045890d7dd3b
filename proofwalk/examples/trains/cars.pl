% Synthetic trains, with their cars from the engine backwards.

has_car(t1, t1a). short(t1a). open(t1a). carries(t1a, circle).
has_car(t1, t1b). short(t1b). closed(t1b). carries(t1b, square).
has_car(t1, t1c). short(t1c). closed(t1c). carries(t1c, triangle).
has_car(t1, t1d). short(t1d). open(t1d). carries(t1d, triangle).
in_front_of(t1a, t1b). in_front_of(t1b, t1c). in_front_of(t1c, t1d).

has_car(t2, t2a). long(t2a). closed(t2a). carries(t2a, triangle).
has_car(t2, t2b). long(t2b). open(t2b). carries(t2b, triangle).
has_car(t2, t2c). short(t2c). closed(t2c). carries(t2c, triangle).
in_front_of(t2a, t2b). in_front_of(t2b, t2c).

has_car(t3, t3a). short(t3a). closed(t3a). carries(t3a, circle).
has_car(t3, t3b). short(t3b). open(t3b). carries(t3b, triangle).
in_front_of(t3a, t3b).

has_car(t4, t4a). long(t4a). open(t4a). carries(t4a, square).
has_car(t4, t4b). short(t4b). open(t4b). carries(t4b, square).
has_car(t4, t4c). short(t4c). open(t4c). carries(t4c, triangle).
in_front_of(t4a, t4b). in_front_of(t4b, t4c).

has_car(t5, t5a). long(t5a). closed(t5a). carries(t5a, circle).
has_car(t5, t5b). short(t5b). closed(t5b). carries(t5b, circle).
has_car(t5, t5c). short(t5c). open(t5c). carries(t5c, triangle).
has_car(t5, t5d). short(t5d). open(t5d). carries(t5d, square).
in_front_of(t5a, t5b). in_front_of(t5b, t5c). in_front_of(t5c, t5d).

has_car(t6, t6a). short(t6a). closed(t6a). carries(t6a, square).
has_car(t6, t6b). short(t6b). open(t6b). carries(t6b, circle).
has_car(t6, t6c). long(t6c). closed(t6c). carries(t6c, triangle).
has_car(t6, t6d). short(t6d). open(t6d). carries(t6d, square).
in_front_of(t6a, t6b). in_front_of(t6b, t6c). in_front_of(t6c, t6d).

has_car(t7, t7a). long(t7a). closed(t7a). carries(t7a, circle).
has_car(t7, t7b). short(t7b). closed(t7b). carries(t7b, square).
has_car(t7, t7c). short(t7c). closed(t7c). carries(t7c, triangle).
in_front_of(t7a, t7b). in_front_of(t7b, t7c).

has_car(t8, t8a). short(t8a). closed(t8a). carries(t8a, square).
has_car(t8, t8b). short(t8b). closed(t8b). carries(t8b, square).
in_front_of(t8a, t8b).

has_car(t9, t9a). short(t9a). closed(t9a). carries(t9a, square).
has_car(t9, t9b). short(t9b). closed(t9b). carries(t9b, triangle).
in_front_of(t9a, t9b).

has_car(t10, t10a). short(t10a). closed(t10a). carries(t10a, triangle).
has_car(t10, t10b). long(t10b). closed(t10b). carries(t10b, circle).
has_car(t10, t10c). long(t10c). closed(t10c). carries(t10c, triangle).
in_front_of(t10a, t10b). in_front_of(t10b, t10c).

has_car(t11, t11a). short(t11a). closed(t11a). carries(t11a, square).
has_car(t11, t11b). short(t11b). open(t11b). carries(t11b, triangle).
has_car(t11, t11c). long(t11c). closed(t11c). carries(t11c, triangle).
has_car(t11, t11d). short(t11d). closed(t11d). carries(t11d, triangle).
in_front_of(t11a, t11b). in_front_of(t11b, t11c). in_front_of(t11c, t11d).

has_car(t12, t12a). short(t12a). open(t12a). carries(t12a, circle).
has_car(t12, t12b). short(t12b). open(t12b). carries(t12b, square).
has_car(t12, t12c). short(t12c). closed(t12c). carries(t12c, triangle).
in_front_of(t12a, t12b). in_front_of(t12b, t12c).

has_car(t13, t13a). short(t13a). open(t13a). carries(t13a, triangle).
has_car(t13, t13b). long(t13b). open(t13b). carries(t13b, triangle).
has_car(t13, t13c). short(t13c). closed(t13c). carries(t13c, square).
has_car(t13, t13d). short(t13d). open(t13d). carries(t13d, triangle).
in_front_of(t13a, t13b). in_front_of(t13b, t13c). in_front_of(t13c, t13d).

has_car(t14, t14a). long(t14a). open(t14a). carries(t14a, square).
has_car(t14, t14b). short(t14b). open(t14b). carries(t14b, triangle).
has_car(t14, t14c). short(t14c). closed(t14c). carries(t14c, square).
has_car(t14, t14d). long(t14d). closed(t14d). carries(t14d, circle).
in_front_of(t14a, t14b). in_front_of(t14b, t14c). in_front_of(t14c, t14d).

has_car(t15, t15a). long(t15a). closed(t15a). carries(t15a, circle).
has_car(t15, t15b). short(t15b). closed(t15b). carries(t15b, square).
has_car(t15, t15c). short(t15c). open(t15c). carries(t15c, triangle).
in_front_of(t15a, t15b). in_front_of(t15b, t15c).

has_car(t16, t16a). short(t16a). closed(t16a). carries(t16a, square).
has_car(t16, t16b). long(t16b). closed(t16b). carries(t16b, square).
has_car(t16, t16c). short(t16c). open(t16c). carries(t16c, circle).
has_car(t16, t16d). short(t16d). open(t16d). carries(t16d, triangle).
in_front_of(t16a, t16b). in_front_of(t16b, t16c). in_front_of(t16c, t16d).

has_car(t17, t17a). short(t17a). open(t17a). carries(t17a, triangle).
has_car(t17, t17b). long(t17b). closed(t17b). carries(t17b, triangle).
has_car(t17, t17c). short(t17c). closed(t17c). carries(t17c, circle).
has_car(t17, t17d). long(t17d). open(t17d). carries(t17d, triangle).
in_front_of(t17a, t17b). in_front_of(t17b, t17c). in_front_of(t17c, t17d).

has_car(t18, t18a). long(t18a). closed(t18a). carries(t18a, triangle).
has_car(t18, t18b). short(t18b). open(t18b). carries(t18b, triangle).
has_car(t18, t18c). long(t18c). closed(t18c). carries(t18c, triangle).
has_car(t18, t18d). short(t18d). open(t18d). carries(t18d, triangle).
in_front_of(t18a, t18b). in_front_of(t18b, t18c). in_front_of(t18c, t18d).

has_car(t19, t19a). short(t19a). closed(t19a). carries(t19a, circle).
has_car(t19, t19b). long(t19b). open(t19b). carries(t19b, circle).
has_car(t19, t19c). short(t19c). closed(t19c). carries(t19c, circle).
has_car(t19, t19d). short(t19d). closed(t19d). carries(t19d, triangle).
in_front_of(t19a, t19b). in_front_of(t19b, t19c). in_front_of(t19c, t19d).

has_car(t20, t20a). short(t20a). open(t20a). carries(t20a, triangle).
has_car(t20, t20b). short(t20b). open(t20b). carries(t20b, triangle).
has_car(t20, t20c). short(t20c). closed(t20c). carries(t20c, triangle).
has_car(t20, t20d). short(t20d). closed(t20d). carries(t20d, square).
in_front_of(t20a, t20b). in_front_of(t20b, t20c). in_front_of(t20c, t20d).
